"""Each preset's faiths and chivalry."""

from rulebook.ideals import Bonus, Chivalry, Creed, Faith, Ideals, RewardedIdeals

_ROMAN = ("Chaste", "Forgiving", "Merciful", "Modest", "Temperate")
_BRITISH = ("Chaste", "Energetic", "Generous", "Modest", "Temperate")
_PAGAN = ("Energetic", "Generous", "Honest", "Lustful", "Proud")
_WOTANIC = ("Generous", "Indulgent", "Proud", "Reckless", "Worldly")
_JEWISH = ("Chaste", "Energetic", "Just", "Prudent", "Temperate")
_DEVOUT = {"Devotion": 16, "Religion": 10}
_CHIVALROUS = ("Energetic", "Generous", "Just", "Merciful", "Modest", "Valorous")

FIFTH_IDEALS = RewardedIdeals(
    faiths={
        "Roman Christian": Creed(_ROMAN, hit_points=6),
        "British Christian": Creed(_BRITISH, hit_points=3, damage=2),
        "Pagan": Creed(_PAGAN, healing_rate=2),
        "Wotanic": Creed(_WOTANIC, damage_dice=1),
        "Jewish": Creed(_JEWISH, hit_points=3, healing_rate=1),
    },
    chivalry=Chivalry(_CHIVALROUS, 80, Bonus(armour=3)),
)

SIXTH_IDEALS = RewardedIdeals(
    faiths={
        "Christian": Creed((*_ROMAN, "Spiritual"), hit_points=4, also=_DEVOUT),
        "Pagan": Creed((*_PAGAN, "Spiritual"), damage=2, healing_rate=2, also=_DEVOUT),
    },
    chivalry=Chivalry(
        _CHIVALROUS, 96, Bonus(armour=4), {"Chivalry": 15, "Station": 10, "Hospitality": 10}
    ),
)

# A faith shapes a new knight's traits here too, but no ideal brings a bonus.
GURPS_IDEALS = Ideals(
    faiths={name: Faith(creed.virtues) for name, creed in FIFTH_IDEALS.faiths.items()}
)
