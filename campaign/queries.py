from django.db.models import QuerySet

from campaign.access import audience_of
from campaign.journal import cards
from campaign.journal.cards import Log
from campaign.models import Adventure, Campaign, Role, Seat
from campaign.prepared import prepared


def latest_log(seat: Seat) -> Log:
    campaign, audience = seat.campaign, audience_of(seat)
    stamps = cards.newest(campaign.pk, audience, campaign.last_entry + 1)
    return cards.log_page(campaign.pk, audience, stamps, cards.GLIMPSE)


def log_of(seat: Seat, before: int | None, **where: int) -> Log:
    """One page of the log, narrowed to a `year` or an `adventure` if one is given."""
    campaign, audience = seat.campaign, audience_of(seat)
    if "adventure" not in where:
        # An adventure implies its campaign, and naming both leads SQLite to the wrong index.
        where["campaign"] = campaign.pk
    stamps = cards.roots(audience, before or campaign.last_entry + 1, cards.PAGE, **where)
    return cards.log_page(campaign.pk, audience, list(stamps))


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
