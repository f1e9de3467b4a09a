"""The values that follow from a sheet, and the formulas that give them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from rulebook.house_rules import Figure
from rulebook.ideals import Bonus
from rulebook.sheet import Sheet
from rulebook.words import signed

MOST_DAMAGE_DICE = 40
"""So that no house rule, with a weapon and a critical on top, asks for more than can be rolled."""
_NO_BONUS = Bonus()


def divide(number: int, by: int) -> int:
    """Divide as Pendragon does, with halves rounding up. Python's `round` takes them to even."""
    return (2 * number + by) // (2 * by)


class Rounding(StrEnum):
    NEAREST = "to the nearest"
    DOWN = "down"
    UP = "up"


@dataclass(frozen=True)
class Formula:
    """What is done to a score. It never comes to less than 0."""

    divisor: Annotated[int, Figure("Divided by", 1, 20)] = 1
    plus: Annotated[int, Figure("Plus", -20, 20)] = 0
    rounding: Annotated[Rounding, Figure("Rounded")] = Rounding.NEAREST

    def __call__(self, total: int) -> int:
        if self.rounding is Rounding.NEAREST:
            whole = divide(total, self.divisor)
        else:
            whole, over = divmod(total, self.divisor)
            whole += bool(over) and self.rounding is Rounding.UP
        return max(whole + self.plus, 0)


@dataclass(frozen=True)
class _Addends:
    """A base of its own, so that the editor asks for these first."""

    of: Annotated[tuple[str, ...], Figure("The sum of", among="attribute", repeats=True)]


@dataclass(frozen=True)
class Sum(Formula, _Addends):
    def on(self, sheet: Sheet) -> int:
        return self(sum(map(sheet.score, self.of)))


def formula(title: str) -> Figure:
    return Figure(title, together=True)


class Derived(ABC):
    @abstractmethod
    def __call__(self, sheet: Sheet, bonus: Bonus = _NO_BONUS) -> dict[str, int | str]:
        """By name, with the bonus of the knight's ideals. Armour is worn, so it isn't here."""


@dataclass(frozen=True, kw_only=True)
class D20Derived(Derived):
    hit_points: Annotated[Sum, formula("Hit points")] = Sum(("SIZ", "CON"))
    damage: Annotated[Sum, formula("Damage dice")] = Sum(("SIZ", "STR"), 6)
    healing_rate: Annotated[Sum, formula("Healing rate")] = Sum(("STR", "CON"), 10)
    move: Annotated[Sum, formula("Move")] = Sum(("STR", "DEX"), 10)
    unconscious: Annotated[Formula, formula("Unconscious, from hit points")] = Formula(4)
    knockdown: Annotated[Sum, formula("Knockdown")] = Sum(("SIZ",))
    major_wound: Annotated[Sum, formula("Major wound")] = Sum(("CON",))

    def __call__(self, sheet: Sheet, bonus: Bonus = _NO_BONUS) -> dict[str, int | str]:
        hit_points = self.hit_points.on(sheet) + bonus.hit_points
        dice = min(self.damage.on(sheet) + bonus.damage_dice, MOST_DAMAGE_DICE)
        return {
            "Hit points": hit_points,
            "Damage": f"{dice}d6{signed(bonus.damage) if bonus.damage else ''}",
            "Healing rate": self.healing_rate.on(sheet) + bonus.healing_rate,
            "Move": self.move.on(sheet),
            "Unconscious": self.unconscious(hit_points),
            "Knockdown": self.knockdown.on(sheet),
            "Major wound": self.major_wound.on(sheet),
        }


@dataclass(frozen=True, slots=True)
class Swing:
    """A sword's damage in GURPS Pendragon."""

    one_die_at: Annotated[int, Figure("A plain 1d at ST", 1, 30)]
    each_point: Annotated[int, Figure("Each point over that adds", most=5)]
    each_point_under: Annotated[int, Figure("Each point under it takes", most=5)]
    a_die: Annotated[int, Figure("This much becomes a die", 2, 20)]

    def damage(self, strength: int) -> str:
        over = strength - self.one_die_at
        if over > 0:
            more_dice, adds = divmod(over * self.each_point, self.a_die)
        else:
            more_dice, adds = 0, over * self.each_point_under
        return f"{min(1 + more_dice, MOST_DAMAGE_DICE)}d{signed(adds) if adds else ''}"


@dataclass(frozen=True, kw_only=True)
class GurpsDerived(Derived):
    """No ideal brings a bonus in these rules."""

    hit_points: Annotated[Sum, formula("Hit points")] = Sum(("ST",), 1, 0, Rounding.DOWN)
    damage: Annotated[Swing, formula("A sword’s damage")] = Swing(9, 1, 1, 4)
    dodge: Annotated[Sum, formula("Dodge")] = Sum(("DX", "HT"), 4, 1, Rounding.DOWN)
    block: Annotated[Formula, formula("Block, from Shield")] = Formula(2, 5, Rounding.DOWN)

    def __call__(self, sheet: Sheet, bonus: Bonus = _NO_BONUS) -> dict[str, int | str]:
        return {
            "Hit points": self.hit_points.on(sheet),
            "Damage": self.damage.damage(sheet.score("ST")),
            "Dodge": self.dodge.on(sheet),
            "Block": self.block(sheet.score("Shield") if "Shield" in sheet else 0),
        }
