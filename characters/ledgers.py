"""A ledger's lines, a few years to a page."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

YEARS = 10


@dataclass(frozen=True)
class Year:
    year: int
    lines: tuple[tuple[int, str, int], ...]
    """Each line's amount, reason and entry number."""

    @property
    def total(self) -> int:
        return sum(amount for amount, _, _ in self.lines)


@dataclass(frozen=True)
class Ledger:
    years: list[Year]
    older_than: int | None
    """The year that the next page comes before, if there is one."""


def ledger_of(lines: QuerySet[Any], before: int | None = None) -> Ledger:
    lines = lines.filter(present=True, **({"year__lt": before} if before else {}))
    rows = lines.order_by("-year", "-pk").values_list("year", "amount", "reason", "number")
    years = [
        Year(year, tuple(row[1:] for row in same)) for year, same in groupby(rows, itemgetter(0))
    ]
    return Ledger(years[:YEARS], years[YEARS - 1].year if len(years) > YEARS else None)
