from rulebook.creation.fifth import FIFTH_CREATION
from rulebook.derived import D20Derived
from rulebook.dice import THREE_D6, Dice
from rulebook.fights.fighting import FIFTH_FIGHTING
from rulebook.glory import Glory
from rulebook.outcomes import Outcome
from rulebook.passions import MADNESS, MELANCHOLY, Inspiration, Mood, Stirring
from rulebook.presets.common import (
    D20_ADVANCEMENT,
    D20_ATTRIBUTES,
    INFLUENCE_SKILLS,
    one_by_one,
    traits,
)
from rulebook.presets.faiths import FIFTH_IDEALS
from rulebook.presets.foes import FIFTH_FOES
from rulebook.presets.gear import FIFTH_GEAR
from rulebook.presets.winters import FIFTH_WINTER
from rulebook.rules import Options, Preset
from rulebook.sheet import Kind
from rulebook.start import FifthStart

_PASSIONS = {"Loyalty (Lord)": 15, "Love (Family)": 15, "Hospitality": 15, "Honor": 15}
_COMBAT = {
    "Battle, Horsemanship, Lance, Sword": 10,
    "Spear": 6,
    "Dagger": 5,
    "Axe, Bow, Flail, Great Axe, Mace, Warflail": 0,
}
_SKILLS = {
    "First Aid": 10,
    "Awareness": 5,
    "Courtesy, Falconry, Flirting, Gaming, Heraldry, Intrigue, Orate, Play, Recognize": 3,
    "Dancing, Folk Lore, Hunting, Religion, Romance, Singing, Stewardship, Swimming, Tourney": 2,
    "Boating, Compose, Faerie Lore": 1,
    "Chirurgery, Read": 0,
}

_START = FifthStart(
    attributes=D20_ATTRIBUTES,
    traits=traits(),
    passions=_PASSIONS,
    rolled_passions={"Hate (Saxons)": THREE_D6},
    combat=one_by_one(_COMBAT),
    skills=one_by_one(_SKILLS),
)

FIFTH = Preset(
    key="fifth",
    title="Pendragon 5th edition",
    options=Options(style="classic", checks="experience", chips=False),
    styles=("classic", "roll-high"),
    start=_START,
    derived=D20Derived(),
    ideals=FIFTH_IDEALS,
    creation=FIFTH_CREATION,
    influence=INFLUENCE_SKILLS,
    gear=FIFTH_GEAR,
    fighting=FIFTH_FIGHTING,
    foes=FIFTH_FOES,
    winter=FIFTH_WINTER,
    advancement=D20_ADVANCEMENT,
    glory=Glory(before_knighting=Dice(6, 6, 150)),
    inspiration=Inspiration(
        inspires=(Kind.COMBAT, Kind.SKILL),
        first_roll={
            Outcome.CRITICAL: Stirring(bonus=20, or_doubled=True, passion_step=1),
            Outcome.SUCCESS: Stirring(bonus=10),
            Outcome.FAILURE: Stirring(
                mood=Mood("Disheartened", -5, then=MELANCHOLY.name), passion_step=-1
            ),
            Outcome.FUMBLE: Stirring(mood=MADNESS, passion_step=-1),
        },
    ),
)
