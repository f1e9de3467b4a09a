from rulebook.creation.sixth import SIXTH_CREATION
from rulebook.derived import D20Derived, Formula, Sum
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
from rulebook.sheet import Kind
from rulebook.start import Aptitude, SixthStart

_PASSIONS = {
    "Homage": 15,
    "Honor": 15,
    "Love (Family)": 10,
    "Hospitality": 10,
    "Station": 10,
    "Devotion": 5,
    "Hate (Saxons)": 5,
}
_DEFT, _TAUGHT = Aptitude("DEX"), Aptitude(score=5)
_COMBAT = {
    "Battle": _TAUGHT,
    "Horsemanship, Charge, Sword, Spear, Hafted, Two-Handed Hafted, Bow, Crossbow, Thrown": _DEFT,
    "Brawling": Aptitude("STR"),
}
_SKILLS = {
    "Awareness, Compose, Falconry, Gaming, Hunting, Recognize, Religion, Singing": _TAUGHT,
    "Stewardship": _TAUGHT,
    "Literacy": Aptitude(),
    "Courtesy, Fashion, Flirting, Folklore, Intrigue, Orate": Aptitude("APP"),
    "Dancing, First Aid, Play Instrument": _DEFT,
}

SIXTH = Preset(
    key="sixth",
    title="Pendragon 6th edition",
    options=Options(style="classic", checks="experience", chips=False),
    styles=("classic", "roll-high"),
    start=SixthStart(
        attributes=D20_ATTRIBUTES,
        traits=traits(piety="Spiritual"),
        passions=_PASSIONS,
        combat=one_by_one(_COMBAT),
        skills=one_by_one(_SKILLS),
        formulas={"DEX": Formula(2), "APP": Formula(1, -5), "STR": Formula(2)},
    ),
    derived=D20Derived(healing_rate=Sum(("CON",), 5), move=Sum(("STR", "DEX"), 2, 5)),
    ideals=SIXTH_IDEALS,
    creation=SIXTH_CREATION,
    glory=Glory(heirs_share=4, heirs_most=4000),
    influence=("Courtesy", "Flirting", "Folklore", "Intrigue"),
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
