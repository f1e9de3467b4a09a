"""Coats of arms: the value, its blazon, and its picture."""

from rulebook.heraldry.arms import CHARGES, COUNTERCHANGED, Arms
from rulebook.heraldry.defaults import default_arms
from rulebook.heraldry.field import DIVISIONS, TINCTURES
from rulebook.heraldry.shield import shield_svg

__all__ = [
    "CHARGES",
    "COUNTERCHANGED",
    "DIVISIONS",
    "TINCTURES",
    "Arms",
    "default_arms",
    "shield_svg",
]
