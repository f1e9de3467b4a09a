"""The values that follow from a sheet, and the formulas that give them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar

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


@dataclass(frozen=True, slots=True)
class Formula:
    """What is done to a sum of scores. It never comes to less than 0."""

    divisor: Annotated[int, Figure("Divided by", 1, 20)]
    plus: Annotated[int, Figure("Plus", -20, 20)] = 0

    def rounded(self, total: int) -> int:
        return max(divide(total, self.divisor) + self.plus, 0)

    def floored(self, total: int) -> int:
        return max(total // self.divisor + self.plus, 0)


def formula(title: str) -> Figure:
    return Figure(title, together=True)


AS_IT_IS = Formula(1)


class Derived(ABC):
    @abstractmethod
    def __call__(self, sheet: Sheet, bonus: Bonus = _NO_BONUS) -> dict[str, int | str]:
        """By name, with the bonus of the knight's ideals. Armour is worn, so it isn't here."""


@dataclass(frozen=True, kw_only=True)
class FifthDerived(Derived):
    heals_by: ClassVar[tuple[str, ...]] = ("STR", "CON")

    hit_points: Annotated[Formula, formula("Hit points, from SIZ + CON")] = AS_IT_IS
    damage: Annotated[Formula, formula("Damage dice, from SIZ + STR")] = Formula(6)
    healing_rate: Annotated[Formula, formula("Healing rate, from STR + CON")] = Formula(10)
    move: Annotated[Formula, formula("Move, from STR + DEX")] = Formula(10)
    unconscious: Annotated[Formula, formula("Unconscious, from hit points")] = Formula(4)
    knockdown: Annotated[Formula, formula("Knockdown, from SIZ")] = AS_IT_IS
    major_wound: Annotated[Formula, formula("Major wound, from CON")] = AS_IT_IS

    def __call__(self, sheet: Sheet, bonus: Bonus = _NO_BONUS) -> dict[str, int | str]:
        size, strength, constitution = map(sheet.score, ("SIZ", "STR", "CON"))
        hit_points = self.hit_points.rounded(size + constitution) + bonus.hit_points
        dice = min(self.damage.rounded(size + strength) + bonus.damage_dice, MOST_DAMAGE_DICE)
        healing = self.healing_rate.rounded(sum(map(sheet.score, self.heals_by)))
        return {
            "Hit points": hit_points,
            "Damage": f"{dice}d6{signed(bonus.damage) if bonus.damage else ''}",
            "Healing rate": healing + bonus.healing_rate,
            "Move": self.move.rounded(strength + sheet.score("DEX")),
            "Unconscious": self.unconscious.rounded(hit_points),
            "Knockdown": self.knockdown.rounded(size),
            "Major wound": self.major_wound.rounded(constitution),
        }


@dataclass(frozen=True, kw_only=True)
class SixthDerived(FifthDerived):
    heals_by = ("CON",)

    healing_rate: Annotated[Formula, formula("Healing rate, from CON")] = Formula(5)
    move: Annotated[Formula, formula("Move, from STR + DEX")] = Formula(2, 5)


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

    hit_points: Annotated[Formula, formula("Hit points, from ST")] = AS_IT_IS
    damage: Annotated[Swing, formula("A sword’s damage")] = Swing(9, 1, 1, 4)
    dodge: Annotated[Formula, formula("Dodge, from DX + HT")] = Formula(4, 1)
    block: Annotated[Formula, formula("Block, from Shield")] = Formula(2, 5)

    def __call__(self, sheet: Sheet, bonus: Bonus = _NO_BONUS) -> dict[str, int | str]:
        return {
            "Hit points": self.hit_points.floored(sheet.score("ST")),
            "Damage": self.damage.damage(sheet.score("ST")),
            "Dodge": self.dodge.floored(sheet.score("DX") + sheet.score("HT")),
            "Block": self.block.floored(sheet.score("Shield") if "Shield" in sheet else 0),
        }
