"""What a reader has missed since a given entry, as server-sent events."""

import json
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from campaign.fact import KINDS
from campaign.journal.cards import cards
from campaign.journal.threads import FOLDED
from campaign.models import Audience, Entry
from campaign.prepared import prepared

MOST_TO_CATCH_UP = 200
"""Past this many entries, a page is told to fetch itself afresh."""


@dataclass(frozen=True)
class News:
    cursor: int
    """The last entry that this covers, whether or not the reader may see it."""
    events: bytes = b""
    reseats: bool = False


def event(name: str, data: object = "") -> bytes:
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n".encode()


def news(campaign: int, audience: Audience, after: int, up_to: int) -> News:
    if after == up_to:
        return News(up_to)
    if not 0 < up_to - after <= MOST_TO_CATCH_UP:
        return News(up_to, event("behind", up_to), reseats=True)
    entries = _between(campaign, after, up_to)
    reseats = any(KINDS[kind].reseats for _, _, _, kind, _, _ in entries)
    visible = [
        (number, root, about, folded)
        for number, root, about, _, to, folded in entries
        if to <= audience
    ]
    if not visible:
        return News(up_to, reseats=reseats)
    # A folded thread has no card in the log. The pages that draw one fetch themselves again.
    latest = {root: number for number, root, _, folded in visible if not folded}
    # A follow-up can bear on anyone in its thread, as when one knight answers for the party.
    subjects = {about if number == root else None for number, root, about, _ in visible}
    payload = {
        "cursor": visible[-1][0],
        "about": None if None in subjects else list(subjects),
        "cards": cards(campaign, audience, sorted(latest.items())),
    }
    return News(up_to, event("entries", payload), reseats)


@prepared
def _between(
    campaign: int, after: int, up_to: int
) -> QuerySet[Entry, tuple[int, int, int | None, str, int, bool]]:
    entries = Entry.objects.filter(campaign=campaign, number__gt=after, number__lte=up_to)
    root = Entry.objects.filter(campaign=OuterRef("campaign"), number=OuterRef("root"))
    folded = Exists(root.filter(parent=FOLDED))
    return entries.order_by("number").values_list(
        "number", "root", "about", "kind", "audience", folded
    )
