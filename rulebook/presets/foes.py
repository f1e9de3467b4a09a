"""Each preset's templates for NPCs."""

from dataclasses import replace

from rulebook.foes import Role, Template
from rulebook.gear import KNIGHTS_KIT, Kit

_BANDIT = Role(
    "Bandit",
    "Hungry, quick in the woods, and brave only in numbers.",
    ("foe", "commoner"),
    Kit(("Axe", "Dagger"), "Leather"),
    glory=0,
    motives="Cowardly 12, Selfish 15, Deceitful 14",
)
_RAIDER = Role(
    "Saxon raider",
    "Came over the sea for cattle and silver, and won't be first to run.",
    ("foe", "Saxon"),
    Kit(("Axe", "Great axe"), "Leather", shield=True),
    glory=200,
    motives="Valorous 14, Reckless 14, Cruel 13",
)
_YOUTH = Role(
    "Young knight",
    "Newly dubbed, and looking for someone to prove it on.",
    ("knight",),
    replace(KNIGHTS_KIT, weapons=("Sword", "Lance"), horses=("Charger",)),
    glory=1100,
    motives="Valorous 15, Proud 13, Reckless 13, Honor 15",
)
_VETERAN = Role(
    "Veteran knight",
    "Has outlived two lords, and wastes neither words nor blows.",
    ("knight",),
    replace(_YOUTH.kit, armour="Reinforced mail"),
    glory=4500,
    motives="Valorous 17, Prudent 14, Just 13, Honor 16",
)
_LADY = Role(
    "Lady",
    "Runs the manor, and knows who owes what to whom in three counties.",
    ("court",),
    Kit(("Dagger",), horses=("Palfrey",)),
    glory=400,
    motives="Prudent 14, Generous 13, Hospitality 16",
)
_PRIEST = Role(
    "Priest",
    "Reads the letters, tends the hurt, and hears more than is ever repeated.",
    ("clergy",),
    Kit(),
    glory=50,
    motives="Merciful 15, Forgiving 14, Worldly 4",
)

FIFTH_FOES = {
    "bandit": Template(
        _BANDIT,
        "SIZ 11, DEX 11, STR 10, CON 11, APP 8",
        "Axe 9, Dagger 8, Awareness 11, Hunting 12",
    ),
    "saxon-raider": Template(
        _RAIDER,
        "SIZ 15, DEX 9, STR 14, CON 13, APP 9",
        "Axe 13, Great Axe 11, Awareness 8, Boating 12",
    ),
    "young-knight": Template(
        _YOUTH,
        "SIZ 13, DEX 11, STR 12, CON 14, APP 12",
        "Sword 14, Lance 12, Horsemanship 11, Battle 10, Awareness 8, Courtesy 8",
    ),
    "veteran": Template(
        _VETERAN,
        "SIZ 15, DEX 10, STR 14, CON 14, APP 9",
        "Sword 19, Lance 16, Horsemanship 15, Battle 16, Awareness 13, Courtesy 11",
    ),
    "lady": Template(
        _LADY,
        "SIZ 9, DEX 13, STR 8, CON 13, APP 15",
        "Dagger 5, Courtesy 16, Intrigue 14, Stewardship 15, First Aid 14, Chirurgery 12",
    ),
    "priest": Template(
        _PRIEST,
        "SIZ 10, DEX 9, STR 9, CON 11, APP 11",
        "Religion 16, Read 14, Orate 13, First Aid 11, Folk Lore 12",
    ),
}

# The same people, with the 6th edition's skills.
_SIXTH_SKILLS = {
    "bandit": "Hafted 9, Brawling 9, Awareness 11, Hunting 12",
    "saxon-raider": "Hafted 13, Two-Handed Hafted 11, Brawling 12, Awareness 8",
    "young-knight": "Sword 14, Charge 12, Horsemanship 12, Battle 7, Awareness 8, Courtesy 10",
    "veteran": "Sword 19, Charge 16, Horsemanship 16, Battle 15, Awareness 13, Courtesy 11",
    "lady": "Brawling 4, Courtesy 16, Intrigue 14, Stewardship 15, First Aid 14, Fashion 13",
    "priest": "Religion 16, Literacy 14, Orate 13, First Aid 11, Folklore 12",
}
SIXTH_FOES = {key: replace(each, skills=_SIXTH_SKILLS[key]) for key, each in FIFTH_FOES.items()}

GURPS_FOES = {
    "bandit": Template(
        _BANDIT, "ST 10, DX 10, IQ 9, HT 10", "Axe 10, Dagger 10, Awareness 10, Hunting 11"
    ),
    "saxon-raider": Template(
        _RAIDER,
        "ST 13, DX 10, IQ 9, HT 11",
        "Axe 12, Great Axe 11, Shield 11, Awareness 9, Boating 11",
    ),
    "young-knight": Template(
        _YOUTH,
        "ST 12, DX 12, IQ 10, HT 12",
        "Sword 13, Lance 13, Shield 13, Horsemanship 13, Awareness 10, Courtesy 12",
    ),
    "veteran": Template(
        _VETERAN,
        "ST 13, DX 13, IQ 12, HT 12",
        "Sword 17, Lance 15, Shield 16, Horsemanship 15, Battle 15, Awareness 13",
    ),
    "lady": Template(
        _LADY,
        "ST 9, DX 11, IQ 13, HT 11",
        "Dagger 7, Courtesy 16, Intrigue 14, Stewardship 15, First Aid 15",
    ),
    "priest": Template(
        _PRIEST, "ST 9, DX 9, IQ 13, HT 10", "Religion 16, Orate 14, First Aid 15, Folk Lore 14"
    ),
}
