from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from rulebook.creation.gurps import GURPS_CREATION
from rulebook.derived import GurpsDerived
from rulebook.dice import THREE_D6
from rulebook.fights.fighting import GURPS_FIGHTING
from rulebook.glory import Gain, Glory
from rulebook.house_rules import Figure
from rulebook.outcomes import Outcome
from rulebook.presets.common import one_by_one, traits
from rulebook.presets.faiths import GURPS_IDEALS
from rulebook.presets.foes import GURPS_FOES
from rulebook.presets.gear import GURPS_GEAR
from rulebook.presets.winters import GURPS_WINTER
from rulebook.rules import Options, Preset
from rulebook.sheet import Kind, Stat
from rulebook.start import Scores, Start

_ATTRIBUTES = {"ST": 12, "DX": 12, "IQ": 12, "HT": 12}
_PASSIONS = {"Homage": 15, "Love (Family)": 15, "Hospitality": 15, "Honor": 15}

# Each skill's default, as its distance from the attribute that it follows.
_DX_COMBAT = {
    "Axe, Crossbow, Dagger, Great Spear, Javelin, Mace, Spear": -4,
    "Bow, Great Axe, Horsemanship, Lance, Shield, Sword": -5,
}
_IQ_SKILLS = {
    "Awareness": 0,
    "Courtesy, First Aid": -4,
    "Faerie Lore, Falconry, Folk Lore, Gaming, Heraldry, Hunting, Intrigue, Orate": -5,
    "Recognize, Religion, Romance, Stewardship, Tourney": -5,
    "Compose, Play": -6,
}

_COMBAT = {"Battle", *one_by_one(_DX_COMBAT)}


@dataclass(frozen=True, kw_only=True)
class _Start(Start):
    defaults: Annotated[
        Mapping[str, Scores],
        Figure("Skills' defaults", -10, 10, hint="The skill's distance from its attribute."),
    ]

    def skills_for(self, attributes: Scores) -> Iterator[Stat]:
        skills = [
            Stat(Kind.COMBAT if name in _COMBAT else Kind.SKILL, name, distance, base=base)
            for base, distances in self.defaults.items()
            for name, distance in distances.items()
        ]
        yield from sorted(skills, key=lambda skill: skill.kind is Kind.SKILL)


_START = _Start(
    attributes=_ATTRIBUTES,
    traits=traits(),
    passions=_PASSIONS,
    rolled_passions={"Hate (Saxons)": THREE_D6},
    defaults={
        "IQ": one_by_one({"Battle": -5, **_IQ_SKILLS}),
        "DX": one_by_one({**_DX_COMBAT, "Boating, Dancing": -5}),
        "HT": one_by_one({"Flirting, Singing, Swimming": -3}),
    },
)

GURPS = Preset(
    key="gurps",
    title="GURPS Pendragon",
    options=Options(style="3d6", checks="marks", chips=True),
    styles=("3d6",),
    start=_START,
    derived=GurpsDerived(),
    ideals=GURPS_IDEALS,
    creation=GURPS_CREATION,
    glory=Glory(),
    gear=GURPS_GEAR,
    fighting=GURPS_FIGHTING,
    foes=GURPS_FOES,
    winter=GURPS_WINTER,
    advancement={
        "skill point": (Gain(2, first=1), Gain(3, first=2, every=1)),
        "attribute point": (Gain(1, first=2, every=2),),
        "Reputation point": (Gain(1, first=4, every=4),),
        "advantage point": (Gain(5, first=4, every=8), Gain(25, first=8, every=8)),
    },
    opposed_traits=False,
    everyone_rolls=False,
    wording={
        Outcome.CRITICAL: "excellent result",
        Outcome.SUCCESS: "good result",
        Outcome.FAILURE: "complication",
        Outcome.FUMBLE: "disastrous result",
    },
)
