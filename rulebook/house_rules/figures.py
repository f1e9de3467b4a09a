"""The mark on a field that a GM can change."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    """On a mapping or a table, the bounds and `money` apply to each value."""

    title: str
    least: int = 0
    most: int = 1000
    """The bounds of a number, of the totals that dice can show, or of money in whole pounds."""
    _: KW_ONLY
    hint: str = ""
    money: bool = False
    """Whether an `int` counts pence."""
    extensible: bool = False
    """Whether a GM can add names to a mapping. The book's own names always stay."""
    may_be_empty: bool = False
    """Whether a text can be blank, or a table have no rows."""
