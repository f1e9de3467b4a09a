"""The one walk over a preset, which lists its marked values and puts a campaign's in place."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, Generic, TypeVar, get_args

from rulebook.house_rules.figures import Figure, marked_fields
from rulebook.house_rules.singles import Single, without_none
from rulebook.house_rules.sorts import (
    Record,
    Sort,
    Tabled,
    one_value,
    record,
    refusals_about,
    row_sort,
)
from rulebook.house_rules.tables import Table
from rulebook.refusal import Refusal

Book = TypeVar("Book")

LONGEST_NAME = 60
MOST_ADDED = 100
_NAME = re.compile(rf"\w[\w ,.'’()+-]{{0,{LONGEST_NAME - 1}}}")


@dataclass(frozen=True)
class Place:
    key: str = ""
    """Field names and the names of rows, joined by dots. Campaigns store it."""
    titles: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()

    def down(self, name: str, title: str, hint: str = "") -> "Place":
        key = f"{self.key}.{name}" if self.key else name
        return Place(key, (*self.titles, title), (*self.hints, hint) if hint else self.hints)

    def __str__(self) -> str:
        return " / ".join(self.titles)


@dataclass(frozen=True)
class Clause:
    """One thing that a GM can change."""

    place: Place
    sort: Sort
    value: Any
    by_the_book: Any = None
    added: bool = False
    removable: bool = False
    """Whether it can be left out of its list. Its value, and what is stored, are then None."""

    @property
    def left_out(self) -> bool:
        return self.removable and self.value is None

    def words(self, value: Any, unlike: Any = None) -> str:
        return "left out" if self.removable and value is None else self.sort.words(value, unlike)

    @property
    def differs(self) -> bool:
        return self.added or self.value != self.by_the_book


@dataclass(frozen=True)
class OpenList:
    """A mapping that a GM can add to."""

    place: Place
    sort: Single | Record
    names: tuple[str, ...]

    def place_for(self, name: str) -> Place:
        """Where a new name would go."""
        if not _NAME.fullmatch(name):
            raise Refusal(f"A name has up to {LONGEST_NAME} letters, digits and simple marks.")
        if name.casefold() in map(str.casefold, self.names):
            raise Refusal(f"“{name}” is in this list already.")
        return self.place.down(name, name)


@dataclass(frozen=True, eq=False)
class Amended(Generic[Book]):
    preset: Book
    clauses: Mapping[str, Clause]
    lists: Mapping[str, OpenList]


def amend(book: Book, house_rules: Mapping[str, Any]) -> Amended[Book]:
    """A preset under some house rules. Any part that they leave alone is the book's own object."""
    walk = _Walk(book, house_rules)
    preset = walk.fields(book, Place())
    if unknown := house_rules.keys() - walk.clauses.keys():
        raise Refusal(f"These rules have no figure called “{min(unknown)}”.")
    return Amended(preset, walk.clauses, walk.lists)


class _Walk:
    def __init__(self, book: Any, house_rules: Mapping[str, Any]) -> None:
        self.book = self.so_far = book
        self.house_rules = house_rules
        self.known: dict[str, tuple[str, ...]] = {}
        self.clauses: dict[str, Clause] = {}
        self.lists: dict[str, OpenList] = {}

    def fields(self, owner: Any, place: Place) -> Any:
        changes = {}
        kind: type = type(owner)
        for name, (annotation, mark) in marked_fields(kind).items():
            value, below = getattr(owner, name), place.down(name, mark.title, mark.hint)
            amended = self._visit(value, annotation, mark, below, as_row=mark.together)
            if amended is not value:
                changes[name] = amended
                if owner is self.book:
                    self.so_far = replace(owner, **changes)
        return replace(owner, **changes) if changes else owner

    def _names_of(self, noun: str) -> tuple[str, ...]:
        """With the book's, so that leaving out a skill doesn't spoil each list that names it."""
        if noun not in self.known:
            names = (*self.so_far.names_of(noun), *self.book.names_of(noun))
            self.known[noun] = tuple(dict.fromkeys(names))
        return self.known[noun]

    def _visit(
        self, value: Any, annotation: Any, mark: Figure, place: Place, *, as_row: bool = True
    ) -> Any:
        sort: Sort | None = one_value(annotation, mark, self._names_of)
        if as_row and not sort:
            sort = record(type(value), self._names_of, value)
        if sort:
            return self._clause(Clause(place, sort, value, value, removable=mark.removable))
        inner = get_args(without_none(annotation))
        match value:
            case None:
                return None
            case Table():
                tabled = Tabled(mark, row_sort(inner[0], mark, self._names_of))
                return self._clause(Clause(place, tabled, value, value))
            case Mapping():
                return self._mapping(value, inner[1], mark, place)
            case tuple() | list():
                return self._sequence(value, inner[0], mark, place)
            case _ if is_dataclass(value):
                return self.fields(value, place)
        raise TypeError(f"{place.key} is marked, but a GM can't be asked for {annotation}.")

    def _clause(self, clause: Clause) -> Any:
        key = clause.place.key
        if key in self.house_rules:
            stored = self.house_rules[key]
            with refusals_about(clause.place.titles[-1]):
                value = None if clause.removable and stored is None else clause.sort.load(stored)
            clause = replace(clause, value=value)
        self.clauses[key] = clause
        return clause.value

    def _mapping(self, book: Mapping[Any, Any], held: Any, mark: Figure, place: Place) -> Any:
        rows = {
            name: self._visit(value, held, mark, place.down(str(name), _capital(str(name))))
            for name, value in book.items()
        }
        if mark.removable:
            rows = {name: value for name, value in rows.items() if value is not None}
        if mark.extensible:
            rows |= self._added(OpenList(place, row_sort(held, mark, self._names_of), tuple(book)))
        return book if rows == book else rows

    def _added(self, listed: OpenList) -> dict[str, Any]:
        prefix, added = f"{listed.place.key}.", {}
        keys = [k for k in self.house_rules if k.startswith(prefix) and k not in self.clauses]
        if len(keys) > MOST_ADDED:
            raise Refusal(f"A list takes at most {MOST_ADDED} additions.")
        # Sorted, because a database may keep a JSON object's keys in any order.
        for name in sorted(key.removeprefix(prefix) for key in keys):
            clause = Clause(listed.place_for(name), listed.sort, None, added=True)
            added[name] = self._clause(clause)
            listed = replace(listed, names=(*listed.names, name))
        self.lists[listed.place.key] = listed
        return added

    def _sequence(self, book: Sequence[Any], held: Any, mark: Figure, place: Place) -> Any:
        rows = []
        for number, value in enumerate(book, 1):
            name = getattr(value, "name", "")
            below = place.down(name or str(number), name or f"Rule {number}")
            rows.append(self._visit(value, held, mark, below))
        return book if rows == list(book) else tuple(rows)


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]
