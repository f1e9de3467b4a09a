"""What every preset's knight starts with."""

from collections.abc import Iterator, Mapping

from rulebook.glory import Gain
from rulebook.sheet import Kind, Stat

STARTING_AGE = 21
D20_ATTRIBUTES = {"SIZ": 12, "DEX": 12, "STR": 12, "CON": 15, "APP": 12}
D20_ADVANCEMENT = {"bonus point": (Gain(1, first=1, every=1),)}


def stats(kind: Kind, scores: Mapping[str, int]) -> Iterator[Stat]:
    return (Stat(kind, name, score) for name, score in scores.items())


def skills(kind: Kind, rows: Mapping[str, int], base: str = "") -> Iterator[Stat]:
    """Skills from rows such as `{"Battle, Lance": 10}`."""
    for names, value in rows.items():
        yield from (Stat(kind, name, value, base=base) for name in names.split(", "))


def traits(piety: str = "Pious") -> Iterator[Stat]:
    pairs = {
        "Chaste": "Lustful",
        "Energetic": "Lazy",
        "Forgiving": "Vengeful",
        "Generous": "Selfish",
        "Honest": "Deceitful",
        "Just": "Arbitrary",
        "Merciful": "Cruel",
        "Modest": "Proud",
        piety: "Worldly",
        "Prudent": "Reckless",
        "Temperate": "Indulgent",
        "Trusting": "Suspicious",
        "Valorous": "Cowardly",
    }
    for name, opposite in pairs.items():
        yield Stat(Kind.TRAIT, name, 15 if name == "Valorous" else 10, opposite)
