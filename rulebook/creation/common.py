"""The questions and limits that the presets share."""

from collections.abc import Mapping

from rulebook.creation.questions import Among, Choose, Improve, Spend
from rulebook.creation.steps import Effect, Making
from rulebook.ideals import Ideals
from rulebook.sheet import FAMOUS, Kind, Stat

VIRTUE = 13
VASSAL, HOUSEHOLD, HOMELESS = "Vassal knight", "Household knight", "Homeless knight"

_CAPS = {Kind.ATTRIBUTE: 18, Kind.TRAIT: 19, Kind.PASSION: 20, Kind.COMBAT: 15, Kind.SKILL: 15}


def cap(stat: Stat) -> int:
    return 21 if stat.name == "CON" else _CAPS[stat.kind]


def every(*kinds: Kind) -> Among:
    return lambda sheet: sheet.names(*kinds)


ATTRIBUTES = every(Kind.ATTRIBUTE)
SKILLS = every(Kind.COMBAT, Kind.SKILL)

CULTURE = Choose(
    "culture", "Culture", dict.fromkeys(("Cymric", "Roman", "Irish", "Pict", "Saxon"), "")
)
CLASS = Choose(
    "class",
    "Class",
    {
        VASSAL: "holds a manor from a lord",
        HOUSEHOLD: "lives in a lord's hall",
        HOMELESS: "has yet to find a lord",
    },
)
FAMOUS_TRAIT = Improve(
    "famous-trait", "The trait you are known for", every(Kind.TRAIT), lambda stat, score: FAMOUS
)


def faith(ideals: Ideals) -> Choose:
    def raise_in(making: Making, name: str) -> Making:
        return making.with_scores(dict.fromkeys(ideals.virtues(name), VIRTUE))

    notes = {each.name: ", ".join(each.virtues) for each in ideals.faiths}
    return Choose("faith", "Faith", notes, raise_in)


def passions(points: int) -> Spend:
    return Spend("passions", "Passions", every(Kind.PASSION), points, cap)


def family_characteristic(bonus: int) -> Improve:
    title = f"The skill that runs in your family, for +{bonus}"
    return Improve("family", title, SKILLS, lambda stat, score: score + bonus)


def start_at(scores: Mapping[str, int]) -> Effect:
    return lambda making: making.with_scores(scores)


def hardy(making: Making) -> Making:
    return making.moved({"CON": 3})
