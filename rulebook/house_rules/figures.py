"""The mark on a field that a GM can change."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, fields
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints


@dataclass(frozen=True, slots=True)
class Figure:
    """On a mapping or a table, the bounds and `money` apply to each value."""

    title: str
    least: int = 0
    most: int = 1000
    """Bounds a number, the totals that dice can show, money in pounds, or a text's length."""
    _: KW_ONLY
    hint: str = ""
    money: bool = False
    """Whether an `int` counts pence."""
    extensible: bool = False
    """Whether a GM can add names to a mapping."""
    removable: bool = False
    """Whether a GM can leave the book's own names out of a mapping."""
    among: str = ""
    """What a name must be, such as "trait". The preset's `names_of` says which there are."""
    repeats: bool = False
    """Whether a list can hold a name more than once."""
    may_be_empty: bool = False
    """Whether a text or a list can be blank, or a table have no rows."""
    together: bool = False
    """Whether a dataclass of single values is changed as one row, as those in a mapping are."""


@cache
def marked_fields(owner: type) -> Mapping[str, tuple[Any, Figure]]:
    """By name, the type and the mark of each of a dataclass's marked fields."""
    hints = get_type_hints(owner, include_extras=True)
    annotated = (each.name for each in fields(owner) if get_origin(hints[each.name]) is Annotated)
    return {
        name: (get_args(hints[name])[0], mark)
        for name in annotated
        for mark in get_args(hints[name])[1:]
        if isinstance(mark, Figure)
    }
