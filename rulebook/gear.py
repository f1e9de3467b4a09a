"""Weapons, armour and horses."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from rulebook.dice import Dice
from rulebook.house_rules import Figure


@dataclass(frozen=True, slots=True)
class Weapon:
    skill: Annotated[str, Figure("Skill", most=60)]
    force: Annotated[
        Literal["wielder", "horse", "own"],
        Figure("Damage from", hint="A weapon's own is written on the sheet."),
    ] = "wielder"
    more_dice: Annotated[int, Figure("Extra dice", -10, 10)] = 0
    bonus: Annotated[int, Figure("Extra damage", -50, 50)] = 0


@dataclass(frozen=True, slots=True)
class Kit:
    """What someone carries, wears and rides, by the names in a preset's gear."""

    weapons: Annotated[
        tuple[str, ...], Figure("Weapons", among="weapon", repeats=True, may_be_empty=True)
    ] = ()
    armour: Annotated[str | None, Figure("Armour", among="armour")] = None
    shield: Annotated[bool, Figure("A shield")] = False
    horses: Annotated[
        tuple[str, ...], Figure("Horses", among="horse", repeats=True, may_be_empty=True)
    ] = ()


_FROM_NOW_ON = "What is on a sheet already keeps its own figure."

HORSES_AGE = 5
"""How old a horse is when it comes with a kit."""
KNIGHTS_KIT = Kit(("Sword", "Lance", "Dagger"), "Mail", shield=True, horses=("Charger", "Rouncy"))


@dataclass(frozen=True, kw_only=True)
class Gear:
    """The usual things, by name. A GM can write any other, and then gives its figures."""

    weapons: Annotated[Mapping[str, Weapon], Figure("Weapons", extensible=True)]
    armour: Annotated[
        Mapping[str, int], Figure("Armour", most=99, extensible=True, hint=_FROM_NOW_ON)
    ]
    shield: Annotated[int, Figure("A shield's protection", most=99, hint=_FROM_NOW_ON)]
    """What a shield stops, or 0 where it blocks by a roll instead."""
    horses: Annotated[
        Mapping[str, Dice | None],
        Figure("Horses", most=200, extensible=True, hint=f"A lance's damage. {_FROM_NOW_ON}"),
    ]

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
