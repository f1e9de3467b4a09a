"""Making a knight in the 5th edition."""

from rulebook.creation import common
from rulebook.creation.questions import Improve, Spend
from rulebook.creation.steps import Creation, Step
from rulebook.ideals import Ideals
from rulebook.sheet import Kind

_LEAST = {"SIZ": 8, "DEX": 5, "STR": 5, "CON": 5, "APP": 5}
_KNIGHTLY = (
    *("Sword", "Lance", "Spear", "Dagger", "Horsemanship", "Battle"),
    *("Awareness", "Courtesy", "First Aid", "Hunting"),
)
_AIMS = {
    **{"SIZ": 13, "DEX": 9, "STR": 11, "CON": 11, "APP": 8},
    **{"Sword": 15, "Lance": 13, "Horsemanship": 12, "Awareness": 10, "Courtesy": 8},
}

_ATTRIBUTES = Step(
    "attributes",
    "Attributes",
    "The five total 60, and then CON gains 3. SIZ and STR give damage; SIZ and CON, hit points.",
    (
        common.start_at(_LEAST),
        Spend(
            "attributes",
            "Attributes",
            common.ATTRIBUTES,
            60 - sum(_LEAST.values()),
            lambda stat: 18,
        ),
        common.hardy,
    ),
)
_HEART = Step(
    "heart",
    "Traits and passions",
    "One trait becomes 16, which is famous. A strong passion can inspire you when it matters.",
    (common.FAMOUS_TRAIT, common.passions(3)),
)
_TALENTS = Step(
    "talents",
    "Talents",
    "What you do best. If in doubt, take Sword, with Awareness, Courtesy and Hunting.",
    (
        Improve(
            "best-skill",
            "One knightly skill at 15",
            lambda sheet: _KNIGHTLY,
            lambda stat, score: 15,
        ),
        Improve(
            "good-skills",
            "Three peaceful skills at 10",
            common.every(Kind.SKILL),
            lambda stat, score: 10,
            picks=3,
        ),
    ),
)
_RAISES = Step(
    "raises",
    "Years as a squire",
    "Each raise adds 5 to a skill, or 1 to an attribute, trait or passion.",
    (
        Improve(
            "raises",
            "Four different raises",
            common.every(),
            lambda stat, score: score + (5 if stat.kind.is_skill else 1),
            picks=4,
            cap=common.cap,
        ),
    ),
)
_SKILLS = Step(
    "skills",
    "Skills",
    "Points take a skill as far as 15. Only your family's gift goes past that.",
    (Spend("skills", "Skills", common.SKILLS, 10, common.cap), common.family_characteristic(5)),
)


def creation(ideals: Ideals) -> Creation:
    origins = Step(
        "origins",
        "Origins",
        "Your faith's virtues start at 13.",
        (common.CULTURE, common.faith(ideals), common.CLASS),
    )
    steps = (origins, _ATTRIBUTES, _HEART, _TALENTS, _RAISES, _SKILLS)
    return Creation(steps=steps, aims=_AIMS, heirs_share=10)
