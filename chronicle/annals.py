"""The chronicle, a year at a time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.models import Adventure, Entry
from campaign.prepared import prepared
from campaign.templatetags.table import address
from characters.models import Character
from chronicle.deeds import deeds_of, tell
from chronicle.events import Chapter, Event, listed
from chronicle.lives import Logged, fights_among, lives_in, logged_in, years_of_lives
from chronicle.models import Addition
from chronicle.reader import Link, Reader
from chronicle.winters import winter_of


class Annal(NamedTuple):
    year: int
    additions: list[Addition]
    chapters: list[Chapter]


def first_year(reader: Reader) -> int:
    return _founding(reader.campaign.pk)[0][0]


def years(reader: Reader) -> list[int]:
    """Every year that has been played, and any other in which something is known to have been."""
    played = range(first_year(reader), reader.campaign.year + 1)
    written = _years_written(reader.campaign.pk, reader.audience.value)
    ahead = [reader.campaign.year_in_play]
    return sorted({*played, *ahead, *(year for (year,) in written), *years_of_lives(reader)})


def contents(reader: Reader) -> list[tuple[int, tuple[str, ...]]]:
    """Each year, with the titles of what was written in it and of its adventures."""
    titles: dict[int, list[str]] = {year: [] for year in years(reader)}
    for rows in (reader.additions.filter(present=True).exclude(title=""), reader.adventures):
        for year, title in rows.order_by("pk").values_list("year", "title"):
            titles.get(year, []).append(title)
    return [(year, tuple(each)) for year, each in titles.items()]


def annal(reader: Reader, year: int) -> Annal:
    winter, logged = winter_of(reader, year), logged_in(reader, year)
    chapters = [
        *_adventures(reader, year, logged),
        Chapter("Of the houses", lives_in(reader, year, logged, winter.news)),
        winter.chapter,
    ]
    additions = _additions(reader.campaign.pk, reader.audience.value, year)
    return Annal(
        year, additions, [Chapter(title, tuple(events)) for title, events in chapters if events]
    )


def all_annals(reader: Reader) -> Iterator[Annal]:
    found = (annal(reader, year) for year in years(reader))
    return (each for each in found if each.additions or each.chapters)


def _adventures(reader: Reader, year: int, logged: list[Logged]) -> Iterator[Chapter]:
    campaign, deeds, parties = reader.campaign.pk, defaultdict(list), defaultdict(list)
    fights = fights_among(reader, logged)
    for deed in deeds_of(reader.campaign, year):
        deeds[deed.adventure].append(deed)
    for pk, knight in _parties(campaign, year):
        if knight in reader.people:
            parties[pk].append(reader.link(reader.people[knight]))
    for adventure in _adventures_of(campaign, year):
        party = parties[adventure.pk]
        riding = f" {'ride' if party[1:] else 'rides'} out" if party else "No knight rides out"
        ending = ", and the end is not yet told." if adventure.is_open else "."
        yield Chapter(
            Link(adventure.title, address("adventure", campaign, adventure.pk)),
            [
                Event((*listed(party), riding, ending)),
                *tell(reader, deeds[adventure.pk]),
                *fights.get(adventure.pk, ()),
            ],
        )
    yield Chapter("Along the way", [*tell(reader, deeds[None]), *fights.get(None, ())])


@prepared
def _founding(campaign: int) -> QuerySet[Entry, tuple[int]]:
    return Entry.objects.filter(campaign=campaign, number=1).values_list("year")


@prepared
def _adventures_of(campaign: int, year: int) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign=campaign, year=year, present=True).order_by("pk")


@prepared
def _parties(campaign: int, year: int) -> QuerySet[Any, tuple[int, int]]:
    riders = Character.adventures.through.objects.order_by("character")
    riders = riders.filter(adventure__campaign=campaign, adventure__year=year)
    return riders.values_list("adventure", "character")


def _written(campaign: int, audience: int) -> QuerySet[Addition]:
    return Addition.objects.filter(campaign=campaign, audience__lte=audience, present=True)


@prepared
def _years_written(campaign: int, audience: int) -> QuerySet[Addition, tuple[int]]:
    return _written(campaign, audience).values_list("year").distinct()


@prepared
def _additions(campaign: int, audience: int, year: int) -> QuerySet[Addition]:
    return _written(campaign, audience).filter(year=year).select_related("seat").order_by("pk")
