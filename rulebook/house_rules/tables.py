"""Tables that are read by a roll of the dice."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.words import figure

Value = TypeVar("Value")


def _span(low: int, high: int) -> str:
    if low == high:
        return figure(low)
    return f"{figure(low)}{' to ' if low < 0 else '–'}{figure(high)}"


@dataclass(frozen=True)
class Row(Generic[Value]):
    low: int
    high: int
    value: Value

    @property
    def span(self) -> str:
        """Such as "3–20"."""
        return _span(self.low, self.high)


@dataclass(frozen=True)
class Table(Generic[Value]):
    """Rows in rising order, with no gap or overlap. A table without rows is false."""

    dice: Dice
    rows: tuple[Row[Value], ...] = ()

    @classmethod
    def of(cls, dice: Dice, *rows: tuple[int, int, Value]) -> "Table[Value]":
        return cls(dice, tuple(Row(*row) for row in rows))

    def __post_init__(self) -> None:
        for number, row in enumerate(self.rows, 1):
            if row.low > row.high:
                raise Refusal(f"Row {number} ({row.span}) ends before it starts.")
        for number, (above, row) in enumerate(pairwise(self.rows), 2):
            named = f"Row {number} ({row.span})"
            if row.low > above.high + 1:
                missing = _span(above.high + 1, row.low - 1)
                raise Refusal(f"{named} leaves a gap: no row covers {missing}.")
            if row.low <= above.high:
                raise Refusal(f"{named} overlaps row {number - 1} ({above.span}).")

    def __bool__(self) -> bool:
        return bool(self.rows)

    def row(self, total: int) -> Row[Value]:
        """The row for a total. Modifiers can carry one past either end, which reads as that end."""
        return next((row for row in self.rows if total <= row.high), self.rows[-1])

    def lookup(self, total: int) -> Value:
        return self.row(total).value
