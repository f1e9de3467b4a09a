from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rulebook.creation.sixth import SIXTH_CREATION
from rulebook.derived import Formula, SixthDerived, formula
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
from rulebook.sheet import Kind, Stat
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
_HALF, _FIVE_LESS = Formula(2), Formula(1, -5)


@dataclass(frozen=True, kw_only=True)
class _Start(Start):
    deft: Annotated[Formula, formula("Skills from DEX")] = _HALF
    courtly: Annotated[Formula, formula("Skills from APP")] = _FIVE_LESS
    brawling: Annotated[Formula, formula("Brawling, from STR")] = _HALF

    def skills_for(self, attributes: Scores) -> Iterator[Stat]:
        deft, courtly = (
            self.deft.rounded(attributes["DEX"]),
            self.courtly.rounded(attributes["APP"]),
        )
        combat = {
            "Horsemanship, Charge, Sword, Spear, Hafted, Two-Handed Hafted": deft,
            "Bow, Crossbow, Thrown": deft,
            "Brawling": self.brawling.rounded(attributes["STR"]),
        }
        peaceful = {
            "Courtesy, Fashion, Flirting, Folklore, Intrigue, Orate": courtly,
            "Dancing, First Aid, Play Instrument": deft,
        }
        yield from stats(Kind.COMBAT, {**self.combat, **one_by_one(combat)})
        yield from stats(Kind.SKILL, {**self.skills, **one_by_one(peaceful)})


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
    derived=SixthDerived(),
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
