"""What a year's winter brought to each household."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign.templatetags.table import address
from chronicle.events import Chapter, Event, listed
from chronicle.reader import Link, Reader
from rulebook.sheet import OPPOSITES
from rulebook.words import figure
from winter.facts import MONEY, Report, WinterClosed
from winter.queries import standing_entry

_NO_SCORES = ("Age", "Chips", "Glory", MONEY)
_SIDES = [*OPPOSITES.items(), *zip(OPPOSITES.values(), OPPOSITES, strict=True)]
# Births, weddings and deaths are told from the people themselves, who may have been corrected.
_TOLD_ELSEWHERE = r" (is born|marries|dies)\b"
_BOOKKEEPING = r"^Glory Level |^\d+ \w+ points? saved$|^Heals \d+ hit points?$"
_UNTOLD = re.compile(f"{_TOLD_ELSEWHERE}|{_BOOKKEEPING}")


class Winter(NamedTuple):
    chapter: Chapter
    news: list[str]
    """All of it, told here or not."""


def winter_of(reader: Reader, year: int) -> Winter:
    is_over = year < reader.campaign.year
    closing = standing_entry(reader.campaign, WinterClosed.kind, year) if is_over else None
    if not closing:
        return Winter(Chapter("", []), [])
    closed = closing.fact_as(WinterClosed)
    heads = ((reader.people.get(report.character), report) for report in closed.reports)
    reports = {reader.link(head): report for head, report in heads if head and head.has_a_sheet}
    events = [event for head, report in reports.items() for event in _tell(head, report)]
    title = Link(closed.phase, address("winter", reader.campaign.pk, year))
    return Winter(
        Chapter(title, events or [Event(("It passes quietly.",))]),
        [line for report in reports.values() for line in report.news],
    )


def _tell(head: Link, report: Report) -> Iterator[Event]:
    gains = [f"comes to {figure(s.after)} Glory" for s in report.shifts if s.name == "Glory"]
    # A trait that rises lowers its opposite, which needs no telling.
    risen = {shift.name for shift in report.shifts if shift.after > shift.before}
    untold = {*_NO_SCORES, *(other for name, other in _SIDES if name in risen)}
    shifts = [shift for shift in report.shifts if shift.name not in untold]
    for verb, rising in (("rises to", True), ("falls to", False)):
        scores = [
            f"{figure(s.after)} in {s.name}" for s in shifts if (s.after > s.before) == rising
        ]
        if scores:
            gains.append(f"{verb} {''.join(map(str, listed(scores)))}")
    news = "".join(f" {line}." for line in report.news if not _UNTOLD.search(line))
    if gains or news:
        yield Event((head, f" {'; '.join(gains) or 'keeps house'}.{news}"))
