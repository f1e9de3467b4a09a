from collections.abc import Iterator

from rulebook.creation.sixth import SIXTH_CREATION
from rulebook.derived import d20_values, divide
from rulebook.fights.fighting import SIXTH_FIGHTING
from rulebook.glory import Glory
from rulebook.outcomes import Outcome
from rulebook.passions import MADNESS, MELANCHOLY, Inspiration, Stirring
from rulebook.presets.common import D20_ADVANCEMENT, D20_ATTRIBUTES, one_by_one, traits
from rulebook.presets.faiths import SIXTH_IDEALS
from rulebook.presets.foes import SIXTH_FOES
from rulebook.presets.gear import SIXTH_GEAR
from rulebook.presets.winters import SIXTH_WINTER
from rulebook.rules import Options, Preset
from rulebook.sheet import Kind, Sheet, Stat
from rulebook.start import Scores, Start, stats

_PASSIONS = {
    "Homage": 15,
    "Honor": 15,
    "Love (Family)": 10,
    "Hospitality": 10,
    "Station": 10,
    "Devotion": 5,
    "Hate (Saxons)": 5,
}
_SKILLS = {
    "Awareness, Compose, Falconry, Gaming, Hunting, Recognize, Religion, Singing, Stewardship": 5,
    "Literacy": 0,
}


class _Start(Start):
    def skills_for(self, attributes: Scores) -> Iterator[Stat]:
        deft = divide(attributes["DEX"], 2)
        combat = {
            "Horsemanship, Charge, Sword, Spear, Hafted, Two-Handed Hafted": deft,
            "Bow, Crossbow, Thrown": deft,
            "Brawling": divide(attributes["STR"], 2),
        }
        peaceful = {
            "Courtesy, Fashion, Flirting, Folklore, Intrigue, Orate": max(attributes["APP"] - 5, 0),
            "Dancing, First Aid, Play Instrument": deft,
        }
        yield from stats(Kind.COMBAT, {**self.combat, **one_by_one(combat)})
        yield from stats(Kind.SKILL, {**self.skills, **one_by_one(peaceful)})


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
    start=_Start(
        attributes=D20_ATTRIBUTES,
        traits=traits(piety="Spiritual"),
        passions=_PASSIONS,
        combat={"Battle": 5},
        skills=one_by_one(_SKILLS),
    ),
    derived=_derived,
    ideals=SIXTH_IDEALS,
    creation=SIXTH_CREATION,
    glory=Glory(heirs_share=4, heirs_most=4000),
    gear=SIXTH_GEAR,
    fighting=SIXTH_FIGHTING,
    foes=SIXTH_FOES,
    winter=SIXTH_WINTER,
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
