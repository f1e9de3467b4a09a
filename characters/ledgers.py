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
    latest = list(lines.order_by("-year").values_list("year", flat=True).distinct()[: YEARS + 1])
    shown = lines.filter(year__in=latest[:YEARS]).order_by("-year", "-pk")
    rows = shown.values_list("year", "amount", "reason", "number")
    years = [
        Year(year, tuple(row[1:] for row in same)) for year, same in groupby(rows, itemgetter(0))
    ]
    return Ledger(years, latest[YEARS - 1] if len(latest) > YEARS else None)
