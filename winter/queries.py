from collections.abc import Sequence

from django.db.models import Q, QuerySet

from campaign.access import Shown
from campaign.journal.threads import Line, line_of
from campaign.models import Campaign, Change, Entry, Seat
from campaign.prepared import prepared
from characters.models import IN_PLAY, Character, Check, Stat
from winter.forecasts import Forecast
from winter.models import MarkedHousehold, Wintering


def counted_early(campaign: Campaign, ahead: Sequence[Forecast]) -> tuple[int, ...]:
    """The entries of the year to come that changed the Glory, scores or checks that winter pays on.

    Their own year isn't settled, so nothing else keeps them from being undone afterwards.
    """
    if not _first_of_next_year(campaign.pk, campaign.year):
        return ()
    knights = [forecast.character.pk for forecast in ahead]
    stats = Stat.objects.filter(character__in=knights).values("pk")
    checks = [pk for forecast in ahead for pk in forecast.checks]
    removed = Check.objects.filter(character__in=knights, year__lte=campaign.year).values("pk")
    tallies = ["glory", "money"]
    changes = Change.objects.filter(
        Q(model=Character._meta.label_lower, row__in=knights, after__has_any_keys=tallies)
        | Q(model=Stat._meta.label_lower, row__in=stats, before__has_key="value")
        | Q(Q(row__in=checks) | Q(row__in=removed), model=Check._meta.label_lower),
        entry__in=campaign.entries.filter(year__gt=campaign.year),
    )
    return tuple(sorted(set(changes.values_list("entry__number", flat=True))))


def standing_entry(campaign: Campaign, kind: str, year: int) -> Line | None:
    """The opening or closing of a year's winter, unless that has been taken back."""
    line = line_of(latest[0]) if (latest := _latest(campaign.pk, kind, year)) else None
    return line if line and line.stands else None


def winterings(seat: Seat, *years: int) -> QuerySet[Wintering]:
    """The reports of past winters that this seat may read."""
    rows = Wintering.objects.filter(character__campaign=seat.campaign_id, present=True)
    rows = rows.filter(year__in=years)
    if not seat.is_gm:
        rows = rows.filter(secret=False, character__shown=Shown.EVERYTHING)
    return rows.select_related("character").order_by("pk")


def unmarked_npcs(campaign: Campaign) -> QuerySet[Character]:
    npcs = campaign.characters.filter(IN_PLAY, is_knight=False, is_kin=False)
    marked = MarkedHousehold.objects.filter(present=True).values("character")
    return npcs.exclude(pk__in=marked).order_by("name", "pk")


@prepared
def _latest(campaign: int, kind: str, year: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign, year=year, kind=kind).order_by("-number")[:1]


@prepared
def _first_of_next_year(campaign: int, year: int) -> QuerySet[Entry, int]:
    return Entry.objects.filter(campaign=campaign, year__gt=year).values_list("pk", flat=True)[:1]
