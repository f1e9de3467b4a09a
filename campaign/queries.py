from django.db.models import QuerySet
from django.http import Http404

from campaign.access import audience_of
from campaign.journal import cards
from campaign.journal.cards import Log
from campaign.models import Adventure, Campaign, Entry, Role, Seat
from campaign.prepared import prepared


def latest_log(seat: Seat) -> Log:
    campaign, audience = seat.campaign, audience_of(seat)
    stamps = cards.newest(campaign.pk, audience, campaign.last_entry + 1)
    return cards.log_page(campaign.pk, audience, stamps, cards.GLIMPSE)


def log_of(
    seat: Seat,
    before: int | None,
    *,
    year: int | None = None,
    adventure: int | None = None,
    size: int = cards.PAGE,
) -> Log:
    """One page of the log, narrowed to a `year` or an `adventure` if one is given."""
    campaign, audience = seat.campaign, audience_of(seat)
    before = before or campaign.last_entry + 1
    if adventure:
        stamps = _of_adventure(adventure, audience, before)
    elif year is not None:
        stamps = _of_year(campaign.pk, year, audience, before)
    else:
        stamps = _of_campaign(campaign.pk, audience, before)
    return cards.log_page(campaign.pk, audience, stamps, size)


def visible_adventure(seat: Seat, adventure_id: int) -> Adventure:
    if not (found := adventure_in(seat.campaign_id, adventure_id)):
        raise Http404
    return found[0]


def seats_at(campaign: Campaign) -> QuerySet[Seat]:
    return campaign.seats.filter(removed=False).order_by("name", "pk")


def playing_seats(campaign: Campaign) -> QuerySet[Seat]:
    return seats_at(campaign).exclude(role=Role.SPECTATOR)


@prepared
def adventures_of(campaign: int, year: int) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign=campaign, year=year, present=True).order_by("-pk")


@prepared
def adventure_in(campaign: int, adventure: int) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign=campaign, pk=adventure, present=True)


@prepared
def _of_campaign(campaign: int, audience: int, before: int) -> QuerySet[Entry, cards.Stamp]:
    return cards.roots(audience, before, cards.PAGE, campaign=campaign)


@prepared
def _of_year(campaign: int, year: int, audience: int, before: int) -> QuerySet[Entry, cards.Stamp]:
    return cards.roots(audience, before, cards.PAGE, campaign=campaign, year=year)


@prepared
def _of_adventure(adventure: int, audience: int, before: int) -> QuerySet[Entry, cards.Stamp]:
    # An adventure implies its campaign, and naming both leads SQLite to the wrong index.
    return cards.roots(audience, before, cards.PAGE, adventure=adventure)
