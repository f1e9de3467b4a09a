from collections.abc import Mapping

from rulebook.creation.sixth import creation
from rulebook.derived import d20_values, divide
from rulebook.dice import DiceSource
from rulebook.outcomes import Outcome
from rulebook.passions import MADNESS, MELANCHOLY, Inspiration, Stirring
from rulebook.presets.common import D20_ADVANCEMENT, D20_ATTRIBUTES, skills, stats, traits
from rulebook.presets.faiths import SIXTH_IDEALS
from rulebook.presets.foes import SIXTH_FOES
from rulebook.presets.gear import SIXTH_GEAR
from rulebook.rules import Options, Preset
from rulebook.sheet import Kind, Sheet

_PASSIONS = {
    "Homage": 15,
    "Honor": 15,
    "Love (Family)": 10,
    "Hospitality": 10,
    "Station": 10,
    "Devotion": 5,
    "Hate (Saxons)": 5,
}


def _starting_sheet(dice: DiceSource) -> Sheet:
    return _sheet_for(D20_ATTRIBUTES)


def _sheet_for(attributes: Mapping[str, int]) -> Sheet:
    deft = divide(attributes["DEX"], 2)
    combat = {
        "Battle": 5,
        "Horsemanship, Charge, Sword, Spear, Hafted, Two-Handed Hafted": deft,
        "Bow, Crossbow, Thrown": deft,
        "Brawling": divide(attributes["STR"], 2),
    }
    peaceful = {
        "Awareness, Compose, Falconry, Gaming, Hunting": 5,
        "Recognize, Religion, Singing, Stewardship": 5,
        "Courtesy, Fashion, Flirting, Folklore, Intrigue, Orate": attributes["APP"] - 5,
        "Dancing, First Aid, Play Instrument": deft,
        "Literacy": 0,
    }
    return Sheet([
        *stats(Kind.ATTRIBUTE, attributes),
        *traits(piety="Spiritual"),
        *stats(Kind.PASSION, _PASSIONS),
        *skills(Kind.COMBAT, combat),
        *skills(Kind.SKILL, peaceful),
    ])  # fmt: skip


def _derived(sheet: Sheet) -> dict[str, int | str]:
    return d20_values(
        sheet,
        healing_rate=divide(sheet.score("CON"), 5),
        move=divide(sheet.score("STR") + sheet.score("DEX"), 2) + 5,
    )


SIXTH = Preset(
    key="sixth",
    title="Pendragon 6th edition",
    options=Options(style="classic", checks="experience", chips=False),
    styles=("classic", "roll-high"),
    starting_sheet=_starting_sheet,
    derived=_derived,
    ideals=SIXTH_IDEALS,
    creation=creation(SIXTH_IDEALS, _sheet_for),
    gear=SIXTH_GEAR,
    foes=SIXTH_FOES,
    advancement=D20_ADVANCEMENT,
    deep_fumbles=True,
    inspiration=Inspiration(
        inspires=(Kind.COMBAT, Kind.SKILL, Kind.TRAIT),
        first_roll={
            Outcome.CRITICAL: Stirring(bonus=10),
            Outcome.SUCCESS: Stirring(bonus=5),
            Outcome.FAILURE: Stirring(roll_again=True),
            Outcome.FUMBLE: Stirring(passion_step=-1),
        },
        second_roll={
            Outcome.CRITICAL: Stirring(mood=MADNESS),
            Outcome.SUCCESS: Stirring(mood=MELANCHOLY),
            Outcome.FAILURE: Stirring(),
            Outcome.FUMBLE: Stirring(passion_step=-1),
        },
    ),
)
