"""Weapons, armour and horses."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rulebook.dice import Dice


@dataclass(frozen=True, slots=True)
class Weapon:
    skill: str
    force: Literal["wielder", "horse", "own"] = "wielder"
    """Whose damage it does. The rules give no figure for a weapon with a force of its own."""
    more_dice: int = 0
    bonus: int = 0
    note: str = ""


@dataclass(frozen=True, slots=True)
class Kit:
    """What someone carries, wears and rides, by the names in a preset's gear."""

    weapons: tuple[str, ...] = ()
    armour: str = ""
    shield: bool = False
    horses: tuple[str, ...] = ()


HORSES_AGE = 5
"""How old a horse is when it comes with a kit."""
KNIGHTS_KIT = Kit(("Sword", "Lance", "Dagger"), "Mail", shield=True, horses=("Charger", "Rouncy"))


@dataclass(frozen=True, kw_only=True)
class Gear:
    """The usual things, by name. A GM can write any other, and then gives its figures."""

    weapons: Mapping[str, Weapon]
    armour: Mapping[str, int]
    shield: int
    """What a shield stops, or 0 where it blocks by a roll instead."""
    horses: Mapping[str, Dice | None]
    """The damage of a lance charge, for those that have one."""

    def damage(self, weapon: str, wielder: str, horse: Dice | None = None) -> Dice | None:
        """A weapon's damage, where the rules give it. `wielder` is the derived Damage."""
        known = self.weapons.get(weapon)
        if known is None or known.force == "own":
            return None
        if known.force == "horse":
            return horse
        # Someone too frail for a single die has nothing to roll.
        if wielder.startswith("0d"):
            return None
        dice = Dice.parse(wielder)
        return Dice(max(dice.count + known.more_dice, 1), bonus=dice.bonus + known.bonus)
