"""Keeps the index level with the log.

It is read in when someone looks back, and not as entries are made, so a roll pays nothing for it.
Entries never change, so only those past the bookmark are ever read.
"""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet

from campaign.journal.threads import weave
from campaign.models import Campaign, Entry
from campaign.prepared import prepared
from chronicle.review import postings, tallies
from chronicle.review.changes import subjects_changed
from chronicle.review.models import Bookmark
from chronicle.review.terms import thread_terms


def catch_up(campaign: Campaign, progress: Callable[[int, int], None] = lambda *_: None) -> None:
    """`progress` is told how many entries have been read, and of how many."""
    while (read := _read_so_far(campaign.pk)) < campaign.last_entry:
        progress(read, campaign.last_entry)
        _read_on(campaign, read)
    progress(campaign.last_entry, campaign.last_entry)


def _read_so_far(campaign: int) -> int:
    if found := _bookmark(campaign):
        return found[0][0]
    return Bookmark.objects.get_or_create(campaign_id=campaign)[0].number


def _read_on(campaign: Campaign, read: int) -> None:
    """Index up to the end of one block. The work is done first, so that rolls wait only briefly."""
    block = (read + 1) // postings.BLOCK
    last = min((block + 1) * postings.BLOCK - 1, campaign.last_entry)
    entries = _between(campaign.pk, read, last)
    if resumed := {entry.root for entry in entries if entry.root <= read}:
        threads = campaign.entries.filter(root__in=resumed).order_by("root", "number")
        entries[:0] = [entry for entry in threads if entry.number <= read]
    lines = weave(entries)
    terms = thread_terms(
        ((entry.number, lines[entry.number], entry.fact) for entry in entries),
        subjects_changed(campaign.pk, entries),
    )
    bits = postings.bits_of((n, lines[n].entry.audience, each) for n, each in terms if n > read)
    fresh = [line for number, line in lines.items() if read < number == line.entry.number]
    counts = tallies.count_rolls(campaign, fresh) if fresh else {}
    with transaction.atomic():
        # Of two readers who did the same work, only the first finds the bookmark unmoved.
        if Bookmark.objects.filter(campaign=campaign, number=read).update(number=last):
            postings.add(campaign.pk, block, bits)
            tallies.add(campaign.pk, counts)


@prepared
def _bookmark(campaign: int) -> QuerySet[Bookmark, tuple[int]]:
    return Bookmark.objects.filter(campaign=campaign).values_list("number")


@prepared
def _between(campaign: int, after: int, last: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign, number__gt=after, number__lte=last)
    return entries.order_by("number")
