"""Who has been deleted, and who may delete them or bring them back."""

from typing import NamedTuple

from campaign.journal.threads import Line, lines_of
from campaign.models import Entry, Seat
from characters.facts import Deleted
from characters.models import Character
from characters.queries import is_moving_in


class Deletion(NamedTuple):
    character: Character
    line: Line


def may_delete(seat: Seat, character: Character) -> bool:
    """For someone whom this seat controls. A player can't be rid of what play has brought."""
    return seat.is_gm or is_moving_in(seat.campaign, character)


def deletions(seat: Seat, only: int | None = None) -> list[Deletion]:
    """Those whom this seat can bring back, the latest first."""
    absent = Character.objects.filter(campaign=seat.campaign_id, present=False)
    if only is not None:
        absent = absent.filter(pk=only)
    entries = Entry.objects.filter(kind=Deleted.kind, about__in=absent.values("pk"))
    if not seat.is_gm:
        # In a later year, a knight who came back would have slipped past a winter.
        entries = entries.filter(seat=seat, year=seat.campaign.year_in_play)
    numbers = sorted(entries.values_list("number", flat=True), reverse=True)
    lines = lines_of(seat.campaign_id, numbers)
    standing = [lines[number] for number in numbers if lines[number].stands]
    people = absent.in_bulk([line.entry.about for line in standing])
    return [Deletion(people[line.entry.about], line) for line in standing]
