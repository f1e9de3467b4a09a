"""Each preset's weapons, armour and horses."""

from dataclasses import replace

from rulebook.dice import Dice
from rulebook.gear import Gear, Weapon

_HORSES = dict.fromkeys(("Charger", "Courser", "Rouncy", "Palfrey", "Sumpter"))

FIFTH_GEAR = Gear(
    weapons={
        "Sword": Weapon("Sword"),
        "Lance": Weapon("Lance", "horse"),
        "Spear": Weapon("Spear"),
        "Dagger": Weapon("Dagger", more_dice=-1),
        "Axe": Weapon("Axe"),
        "Great axe": Weapon("Great Axe", more_dice=1),
        "Mace": Weapon("Mace"),
        "Flail": Weapon("Flail"),
        "Warflail": Weapon("Warflail"),
        "Bow": Weapon("Bow", "own"),
    },
    armour={"Leather": 4, "Mail": 10, "Reinforced mail": 12, "Partial plate": 14, "Plate": 16},
    shield=6,
    horses=_HORSES | {"Charger": Dice(6), "Courser": Dice(5), "Rouncy": Dice(4)},
)

# The same weapons, under the 6th edition's broader skills.
_SIXTH_SKILLS = {
    "Lance": "Charge",
    "Dagger": "Brawling",
    **dict.fromkeys(("Axe", "Mace", "Flail"), "Hafted"),
    **dict.fromkeys(("Great axe", "Warflail"), "Two-Handed Hafted"),
}
SIXTH_GEAR = replace(
    FIFTH_GEAR,
    weapons={
        **{
            name: replace(weapon, skill=_SIXTH_SKILLS.get(name, weapon.skill))
            for name, weapon in FIFTH_GEAR.weapons.items()
        },
        "Crossbow": Weapon("Crossbow", "own"),
        "Javelin": Weapon("Thrown", "own"),
    },
)

GURPS_GEAR = Gear(
    weapons={
        "Sword": Weapon("Sword"),
        "Lance": Weapon("Lance", "horse"),
        "Spear": Weapon("Spear", "own"),
        "Great spear": Weapon("Great Spear", "own"),
        "Dagger": Weapon("Dagger", bonus=-3),
        "Axe": Weapon("Axe", bonus=1),
        "Great axe": Weapon("Great Axe", bonus=2),
        "Mace": Weapon("Mace", bonus=2),
        "Bow": Weapon("Bow", "own"),
        "Crossbow": Weapon("Crossbow", "own"),
        "Javelin": Weapon("Javelin", "own"),
    },
    # A sword does about 6 here against the d20's 14, so armour is scaled to match.
    armour={"Leather": 2, "Mail": 4, "Reinforced mail": 5, "Partial plate": 6, "Plate": 7},
    shield=0,
    horses=_HORSES | {"Charger": Dice(2, 6, 3)},
)
