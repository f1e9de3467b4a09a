"""Figures that the presets share, and short ways to write their own."""

from collections.abc import Mapping
from typing import TypeVar

from rulebook.glory import Gain
from rulebook.sheet import OPPOSITES

Value = TypeVar("Value")

D20_ATTRIBUTES = {"SIZ": 12, "DEX": 12, "STR": 12, "CON": 15, "APP": 12}
INFLUENCE_SKILLS = ("Courtesy", "Faerie Lore", "Flirting", "Folk Lore", "Intrigue")
D20_ADVANCEMENT = {"bonus point": (Gain(1, first=1, every=1),)}


def one_by_one(rows: Mapping[str, Value]) -> dict[str, Value]:
    """A value for each name, from rows such as `{"Battle, Lance": 10}`."""
    return {name: value for names, value in rows.items() for name in names.split(", ")}


def traits(piety: str = "Pious") -> dict[str, int]:
    names = (name for name, other in OPPOSITES.items() if other != "Worldly" or name == piety)
    return dict.fromkeys(names, 10) | {"Valorous": 15}
