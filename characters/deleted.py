"""Who has been deleted, and who may delete them or bring them back."""

from django.db.models import Exists, OuterRef, QuerySet

from campaign.facts import Undone
from campaign.models import Entry, Seat
from campaign.prepared import prepared
from characters.facts import Deleted
from characters.models import Character
from characters.queries import is_moving_in


def may_delete(seat: Seat, character: Character) -> bool:
    """For someone whom this seat controls. A player can't be rid of what play has brought."""
    return seat.is_gm or is_moving_in(seat.campaign, character)


def deletions(seat: Seat, only: int | None = None) -> list[Entry]:
    """The entries that deleted those whom this seat can bring back, the latest first."""
    found = _deleted_entries(seat.campaign_id)
    if only is not None:
        found = [entry for entry in found if entry.about == only]
    if not seat.is_gm:
        # In a later year, a knight who came back would have slipped past a winter.
        mine = (seat.pk, seat.campaign.year_in_play)
        found = [entry for entry in found if (entry.seat_id, entry.year) == mine]
    return found


@prepared
def _deleted_entries(campaign: int) -> QuerySet[Entry]:
    absent = Character.objects.filter(campaign=campaign, present=False).values("pk")
    undos = Entry.objects.filter(campaign=campaign, root=OuterRef("root"), kind=Undone.kind)
    entries = Entry.objects.filter(~Exists(undos), kind=Deleted.kind, about__in=absent)
    return entries.order_by("-number")
