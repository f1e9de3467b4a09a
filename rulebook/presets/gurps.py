from rulebook.creation.gurps import GURPS_CREATION
from rulebook.derived import GurpsDerived
from rulebook.dice import THREE_D6
from rulebook.fights.fighting import GURPS_FIGHTING
from rulebook.glory import Gain, Glory
from rulebook.outcomes import Outcome
from rulebook.presets.common import INFLUENCE_SKILLS, one_by_one, traits
from rulebook.presets.faiths import GURPS_IDEALS
from rulebook.presets.foes import GURPS_FOES
from rulebook.presets.gear import GURPS_GEAR
from rulebook.presets.winters import GURPS_WINTER
from rulebook.rules import Options, Preset
from rulebook.start import GurpsStart, Schooling

_ATTRIBUTES = {"ST": 12, "DX": 12, "IQ": 12, "HT": 12}
_PASSIONS = {"Homage": 15, "Love (Family)": 15, "Hospitality": 15, "Honor": 15}

_COMBAT = {
    "Battle": Schooling("IQ", -5, 6),
    "Axe, Crossbow, Dagger, Great Spear, Javelin, Mace, Spear": Schooling("DX", -4, 6),
    "Bow, Great Axe, Horsemanship, Lance, Shield, Sword": Schooling("DX", -5, 6),
}
_SKILLS = {
    "Awareness": Schooling("IQ", 0, 1, chips=1),
    "Courtesy, First Aid": Schooling("IQ", -4, 6),
    "Faerie Lore, Falconry, Folk Lore, Gaming, Heraldry, Hunting, Intrigue": Schooling("IQ", -5, 6),
    "Orate, Recognize, Religion, Romance, Stewardship, Tourney": Schooling("IQ", -5, 6),
    "Compose, Play": Schooling("IQ", -6, 6),
    "Boating, Dancing": Schooling("DX", -5, 6),
    "Flirting, Singing, Swimming": Schooling("HT", -3, 4),
}

_START = GurpsStart(
    attributes=_ATTRIBUTES,
    traits=traits(),
    passions=_PASSIONS,
    rolled_passions={"Hate (Saxons)": THREE_D6},
    combat=one_by_one(_COMBAT),
    skills=one_by_one(_SKILLS),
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
    influence=INFLUENCE_SKILLS,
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
