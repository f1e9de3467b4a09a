"""Each knight's Glory over the years, as lines to draw. Places are percentages of the chart."""

from collections import defaultdict
from itertools import accumulate, count
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from campaign.prepared import prepared
from characters.models import GloryLine
from chronicle.reader import Known, Link, Reader

INKS = 6
"""How many colours the stylesheet has. Past those, and for print, each has its own dashes too."""
_MOST_MARKS = 5


class Curve(NamedTuple):
    knight: Link
    glory: int
    first_year: int
    last_year: int
    points: str
    ink: int


class Chart(NamedTuple):
    curves: list[Curve]
    levels: list[tuple[int, str]]
    """Round amounts of Glory, each with how far down it is."""
    years: list[tuple[int, str]]


def glory_chart(reader: Reader) -> Chart | None:
    """A line passes through the Glory that a knight had at the end of each year."""
    gains: dict[int, dict[int, int]] = defaultdict(dict)
    for pk, year, amount in _gains(reader.campaign.pk):
        gains[pk][year] = amount
    knights = [each for each in reader.people.values() if each.is_knight and each.first_year]
    careers = {each: _career(each, gains[each.id], reader.campaign.year) for each in knights}
    if not careers:
        return None
    start = min(min(career) for career in careers.values())
    span = max(max(career) for career in careers.values()) - start + 1
    most = max(max(career.values()) for career in careers.values())
    step = _round_step(max(most, 1000))
    top = max(-(-most // step), 1) * step

    def across(year: int) -> str:
        return f"{100 * (year - start + 0.5) / span:.1f}"

    def down(glory: int) -> str:
        return f"{100 - 100 * glory / top:.1f}"

    curves = []
    for place, (knight, career) in enumerate(careers.items()):
        points = [f"{across(year)},{down(glory)}" for year, glory in career.items()]
        first, last = min(career), max(career)
        # The first point twice, so that a career of one year is still a dot.
        line = " ".join([points[0], *points])
        curves.append(Curve(reader.link(knight), career[last], first, last, line, place % INKS))
    every = _round_step(span)
    return Chart(
        curves,
        [(glory, down(glory)) for glory in range(0, top + 1, step)],
        [(year, across(year)) for year in range(start, start + span) if year % every == 0],
    )


def _career(knight: Known, gains: dict[int, int], now: int) -> dict[int, int]:
    """Glory at the end of each year, until the knight's last gain or, if they live, this year."""
    first = knight.first_year or now
    years = range(first, max(first, *gains, now if knight.died is None else knight.died) + 1)
    before = sum(amount for year, amount in gains.items() if year < first)
    totals = accumulate((gains.get(year, 0) for year in years), initial=before)
    next(totals)
    return dict(zip(years, totals, strict=True))


def _round_step(extent: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that marks this extent only a few times."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if extent <= step * _MOST_MARKS))


@prepared
def _gains(campaign: int) -> QuerySet[GloryLine, tuple[int, int, int]]:
    lines = GloryLine.objects.filter(
        character__campaign=campaign, character__is_knight__in=[True], present=True
    )
    return lines.values_list("character", "year").annotate(Sum("amount"))
