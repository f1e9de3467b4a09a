"""The rows of a sheet, and of the GM's grid."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaign.fragments import filled_in
from campaign.models import Seat
from characters.layout import in_order
from characters.models import Character
from characters.queries import Marks, marks_of
from characters.standing import Standing
from rolls.levels import Roller, chance_at, chances
from rulebook.checks import Mark
from rulebook.rules import Rules
from rulebook.sheet import PAIR_TOTAL, Kind, Stat

REMEMBERED = 64
"""How many drawings of each sort are kept. Most rolls change no sheet, so most visits reuse one."""
SMALL_PARTY = 2

Section = tuple[Kind, SafeString]


class Face(NamedTuple):
    """One name that can be rolled."""

    name: str
    score: int
    level: int
    chance: int
    sign: str
    famous: bool


@dataclass(frozen=True, eq=False)
class Column:
    """A character, ready to be drawn. Two are equal if they would be drawn alike."""

    roller: Roller
    marks: Marks
    rules: Rules

    @classmethod
    def of(cls, seat: Seat, character: Character) -> "Column":
        roller = Roller.of(character)
        return cls(roller, marks_of(character, roller.sheet), seat.campaign.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Column) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state)

    @cached_property
    def _state(self) -> Hashable:
        character = self.roller.character
        who = character.campaign_id, character.pk, character.name
        return who, self.roller.state, frozenset(self.marks.items()), self.rules

    @cached_property
    def chances(self) -> tuple[int, ...]:
        return chances(self.rules.style())

    @cached_property
    def standing(self) -> Standing:
        return Standing(self.rules, self.roller.character, self.roller.sheet)

    @property
    def famous(self) -> list[tuple[str, int]]:
        sheet = self.roller.sheet
        scores = ((name, sheet.score(name)) for name in sheet.names(Kind.TRAIT, Kind.PASSION))
        return [(name, score) for name, score in scores if score >= self.rules.preset.ideals.famous]

    def face(self, name: str) -> Face:
        sheet, level, mark = self.roller.sheet, self.roller.level(name), self.marks.get(name)
        sign = self.rules.checks.signs[mark] if mark else ""
        chance = chance_at(self.chances, level)
        famous = sheet.is_famous(name, self.rules.preset.ideals.famous)
        return Face(name, sheet.score(name), level, chance, sign, famous)

    def row(self, stat: Stat, names: Sequence[str], row_id: str, *, rolls: bool) -> SafeString:
        character = self.roller.character
        return filled_in(
            "rolls/row.html",
            {"id": row_id, "campaign": character.campaign_id, "character": character.pk},
            faces=tuple(map(self.face, names)),
            directed=stat.kind is Kind.DIRECTED,
            balance=min(max(stat.value, 0), PAIR_TOTAL) if len(names) == 2 else None,
            rolls=rolls,
        )

    def next_mark(self, name: str) -> int | None:
        """What a tap on the check gives: each in turn, then none. None if it can't be checked."""
        checks = self.rules.checks
        if not checks.can_check(self.roller.sheet[name].kind):
            return None
        held = self.marks.get(name, 0)
        higher: Iterator[Mark] = (mark for mark in checks.by_hand if mark > held)
        return int(next(higher, 0))


@lru_cache(maxsize=REMEMBERED)
def sheet_sections(column: Column, *, rolls: bool) -> Mapping[str, SafeString]:
    """By kind, the rows of a sheet."""
    return {
        kind.value: _joined(
            column.row(stat, stat.names, f"stat-{stat.id}", rolls=rolls)
            for stat in in_order(column.roller.sheet, kind)
        )
        for kind in Kind
    }


def usual_rows(column: Column, names: Sequence[str]) -> SafeString:
    sheet = column.roller.sheet
    held = sorted(name for name in names if name in sheet)
    return _joined(
        column.row(sheet[name], [name], f"usual-{place}", rolls=True)
        for place, name in enumerate(held)
    )


def stat_names(columns: Sequence[Column], kind: Kind) -> list[str]:
    """Every name of a kind on any of these sheets, with each trait beside its opposite."""
    stats = {stat.name: stat for column in columns for stat in column.roller.sheet.of_kind(kind)}
    order = stats if kind is Kind.ATTRIBUTE else sorted(stats)
    return list(dict.fromkeys(name for first in order for name in stats[first].names))


@lru_cache(maxsize=REMEMBERED)
def grid_sections(campaign: int, columns: tuple[Column, ...]) -> Sequence[Section]:
    return [
        (kind, _joined(_grid_row(campaign, columns, name) for name in names))
        for kind in Kind
        if (names := stat_names(columns, kind))
    ]


def grid_tables(campaign: int, columns: tuple[Column, ...]) -> list[Sequence[Section]]:
    """A small party leaves room for its skills in a table beside the rest."""
    sections = grid_sections(campaign, columns)
    if len(columns) > SMALL_PARTY:
        return [sections]
    return [list(half) for _, half in groupby(sections, lambda section: section[0].is_skill)]


def _grid_row(campaign: int, columns: Sequence[Column], name: str) -> SafeString:
    cells = _joined(_cell(campaign, column, name) for column in columns)
    blanks: dict[str, int | str] = {"campaign": campaign, "cells": cells}
    row_id = f"row-{name.encode().hex()}"
    return filled_in("rolls/grid_row.html", blanks, id=row_id, name=name, width=len(columns) + 1)


def _cell(campaign: int, column: Column, name: str) -> SafeString:
    if name not in column.roller.sheet:
        return mark_safe("<td></td>")
    knight = column.roller.character
    return filled_in(
        "rolls/grid_cell.html",
        {"campaign": campaign, "character": knight.pk, "who": knight.name},
        face=column.face(name),
        next_mark=column.next_mark(name),
    )


def _joined(fragments: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(fragments))
