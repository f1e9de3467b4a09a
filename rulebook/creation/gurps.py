"""Making a knight in GURPS Pendragon."""

from dataclasses import replace

from rulebook.creation import common
from rulebook.creation.questions import Number, Spend
from rulebook.creation.steps import Creation, Making, Step
from rulebook.dice import Dice
from rulebook.ideals import Ideals
from rulebook.sheet import Stat

_HOMAGE = {common.HOUSEHOLD: Dice(2, 6, 6), common.HOMELESS: Dice(2)}
_AIMS = {
    **{"ST": 12, "DX": 12, "HT": 11},
    **{"Sword": 14, "Shield": 12, "Lance": 12, "Horsemanship": 12, "Courtesy": 11, "Battle": 11},
}


def _training(skill: Stat) -> int:
    """What a skill's first point adds, to take it from its default to its trained score."""
    if skill.name == "Awareness":
        return 1
    return 4 if skill.base == "HT" else 6


def _homage(making: Making, station: str) -> Making:
    if station not in _HOMAGE:
        return making
    return making.with_scores({"Homage": making.roll("Homage", _HOMAGE[station])})


def _love_of_family(making: Making, birth_order: int) -> Making:
    if birth_order == 1:
        return making
    love = making.roll("Love (Family)", Dice(2, 6, max(7 - birth_order, 0)))
    return making.with_scores({"Love (Family)": love})


_BIRTH_ORDER = Number(
    "birth-order",
    "Your place among the children, from 1 for the firstborn",
    1,
    20,
    _love_of_family,
    likely=(1, 3),
)
_ATTRIBUTES = Step(
    "attributes",
    "Attributes",
    "ST gives hit points and damage. Weapons follow DX, and most other skills follow IQ.",
    (
        common.start_at(dict.fromkeys(("ST", "DX", "IQ", "HT"), 10)),
        Spend(
            "attributes", "Attributes", common.ATTRIBUTES, 12, lambda stat: 14, {"DX": 2, "IQ": 2}
        ),
    ),
)
_HEART = Step(
    "heart",
    "Traits and passions",
    "One trait becomes 16, which is famous. Passions are what you name when you spend chips.",
    (common.FAMOUS_TRAIT, common.passions(3)),
)
_SKILLS = Step(
    "skills",
    "Skills",
    "A skill's first point is worth the most, so spread them. Start with Sword and Shield.",
    (
        Spend(
            "skills", "Skills", common.SKILLS, 15, first_raise=_training, costs_a_chip="Awareness"
        ),
    ),
)


def creation(ideals: Ideals) -> Creation:
    origins = Step(
        "origins",
        "Origins",
        "Your faith's virtues start at 13. A vassal has Homage 15 and a firstborn has "
        "Love (Family) 15; others roll for them.",
        (common.CULTURE, common.faith(ideals), replace(common.CLASS, effect=_homage), _BIRTH_ORDER),
    )
    return Creation(steps=(origins, _ATTRIBUTES, _HEART, _SKILLS), aims=_AIMS, heirs_share=10)
