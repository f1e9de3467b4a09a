"""Each preset's faiths and chivalry."""

from dataclasses import replace

from rulebook.ideals import Bonus, Chivalry, Faith, Ideals

_ROMAN = ("Chaste", "Forgiving", "Merciful", "Modest", "Temperate")
_BRITISH = ("Chaste", "Energetic", "Generous", "Modest", "Temperate")
_PAGAN = ("Energetic", "Generous", "Honest", "Lustful", "Proud")
_WOTANIC = ("Generous", "Indulgent", "Proud", "Reckless", "Worldly")
_JEWISH = ("Chaste", "Energetic", "Just", "Prudent", "Temperate")
_DEVOUT = {"Devotion": 16, "Religion": 10}

FIFTH_IDEALS = Ideals(
    (
        Faith("Roman Christian", _ROMAN, Bonus(hit_points=6)),
        Faith("British Christian", _BRITISH, Bonus(hit_points=3, damage=2)),
        Faith("Pagan", _PAGAN, Bonus(healing_rate=2)),
        Faith("Wotanic", _WOTANIC, Bonus(damage_dice=1)),
        Faith("Jewish", _JEWISH, Bonus(hit_points=3, healing_rate=1)),
    ),
    Chivalry(80, Bonus(armour=3)),
)

SIXTH_IDEALS = Ideals(
    (
        Faith("Christian", (*_ROMAN, "Spiritual"), Bonus(hit_points=4), _DEVOUT),
        Faith("Pagan", (*_PAGAN, "Spiritual"), Bonus(damage=2, healing_rate=2), _DEVOUT),
    ),
    Chivalry(96, Bonus(armour=4), {"Chivalry": 15, "Station": 10, "Hospitality": 10}),
)

# A faith shapes a new knight's traits here too, but no ideal brings a bonus.
GURPS_IDEALS = Ideals(tuple(replace(faith, bonus=None) for faith in FIFTH_IDEALS.faiths))
