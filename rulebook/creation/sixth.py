"""Making a knight in the 6th edition."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rulebook.creation import common
from rulebook.creation.questions import Choose, Number, Spend
from rulebook.creation.steps import Creation, GloryLine, Making, Step
from rulebook.derived import divide
from rulebook.dice import Dice
from rulebook.ideals import Ideals
from rulebook.sheet import Kind, Sheet

_POINTS, _DICE = "Share out points", "Roll the dice"
_LEAST = dict.fromkeys(("SIZ", "DEX", "STR", "CON", "APP"), 8)
_CYMRIC = {"Charge": 3, "Courtesy": 3, "Horsemanship": 3}
_AIMS = {
    **{"SIZ": 12, "DEX": 10, "STR": 11, "CON": 11},
    **{"Sword": 15, "Charge": 13, "Horsemanship": 13, "Awareness": 10, "Battle": 8},
}


def _roll_attributes(making: Making, method: str) -> Making:
    if method != _DICE:
        return making
    return making.with_scores({name: making.roll(name, Dice(2, 6, 5)) for name in _LEAST})


def _share_lords_glory(making: Making, glory: int) -> Making:
    line = GloryLine("A share of the lord's Glory", min(divide(glory, 100), 1000))
    return replace(making, glory=(*making.glory, line))


def _skill_points(making: Making) -> int:
    return 10 + 5 * max(making.asked["years"].left, 0)


_METHOD = Choose(
    "method",
    "How to find your attributes",
    {_POINTS: "60 in all, from 8 to 15 each", _DICE: "2d6+5 each, rolled once"},
    _roll_attributes,
)
_SHARE_OUT = Spend(
    "attributes",
    "Attributes",
    common.ATTRIBUTES,
    60 - sum(_LEAST.values()),
    lambda stat: 15,
    when=lambda making: not making.chose("method", _DICE),
)
_HEART = Step(
    "heart",
    "Traits and passions",
    "One trait becomes 16, which is famous. Points take the others as far as 15.",
    (
        common.FAMOUS_TRAIT,
        Spend("traits", "Traits", common.every(Kind.TRAIT), 6, lambda stat: 15),
        common.passions(15),
    ),
)
_YEARS = Step(
    "years",
    "Years as a squire",
    "Each of seven years adds 1 here, or gives 5 skill points in the next step if you leave it.",
    (
        Spend(
            "years",
            "Years not spent on skills",
            common.every(Kind.ATTRIBUTE, Kind.TRAIT, Kind.PASSION),
            7,
            common.cap,
            optional=True,
        ),
    ),
)
_SKILLS = Step(
    "skills",
    "Skills",
    "Points take a skill as far as 15. Sword, Charge and Horsemanship keep a knight alive.",
    (
        common.family_characteristic(3),
        Spend("skills", "Skills", common.SKILLS, _skill_points, common.cap),
    ),
)


def creation(ideals: Ideals, sheet_for: Callable[[Mapping[str, int]], Sheet]) -> Creation:
    """`sheet_for` gives the starting sheet for some attributes, which many skills come from."""

    def start_skills(making: Making) -> Making:
        sheet = sheet_for({name: making.sheet.score(name) for name in _LEAST})
        making = making.with_scores({name: sheet.score(name) for name in common.SKILLS(sheet)})
        return making.moved(_CYMRIC) if making.chose("culture", "Cymric") else making

    lord = Number(
        "lord-glory",
        "The Glory of the lord who knights you",
        0,
        1_000_000,
        _share_lords_glory,
        likely=(2000, 9000),
    )
    origins = Step(
        "origins",
        "Origins",
        "Your faith's virtues start at 13. The Cymric add 3 to Charge, Courtesy and Horsemanship.",
        (common.CULTURE, common.faith(ideals), common.CLASS, lord),
    )
    attributes = Step(
        "attributes",
        "Attributes",
        "CON gains 3 afterwards. DEX sets where your weapons start, and APP your courtly skills.",
        (common.start_at(_LEAST), _METHOD, _SHARE_OUT, common.hardy, start_skills),
    )
    steps = (origins, attributes, _HEART, _YEARS, _SKILLS)
    return Creation(steps=steps, aims=_AIMS, heirs_share=4, heirs_most=4000)
