"""Running counts of what each seat's dice showed, and of what the odds expected."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.access import audience_of
from campaign.journal.threads import Line
from campaign.models import Campaign, Change, Entry, Seat
from campaign.prepared import prepared
from chronicle.review.models import Tally
from chronicle.review.terms import scopes_of
from rolls.facts.rolls import Revealed, Rolled
from rulebook.luck import Luck, counts_of

Counts = dict[tuple[str, int, bool, int], Counter[str]]
"""By scope, seat, whether the dice were typed in, and audience."""


@dataclass(frozen=True)
class Hand:
    """One person's rolls, with either the server's dice or their own."""

    name: str
    typed: bool
    luck: Luck


def hands_in(seat: Seat, scope: str) -> list[Hand]:
    """The reader's own first, and then by name."""
    summed: dict[tuple[bool, str, int, bool], Counter[str]] = defaultdict(Counter)
    for owner, name, typed, counts in _tallies(seat.campaign_id, audience_of(seat), scope):
        summed[owner != seat.pk, name, owner, typed].update(counts)
    dice = seat.campaign.rules.style().dice
    return [
        Hand(name, typed, Luck.of(dice, counts))
        for (_, name, _, typed), counts in sorted(summed.items())
    ]


def count_rolls(campaign: Campaign, lines: Sequence[Line]) -> Counts:
    """Dice that fell are counted whatever came of them: people undo and buy off the bad ones."""
    numbers, settings = zip(*_options(campaign.pk), strict=True)
    rules = [Campaign(preset=campaign.preset, options=each["options"]).rules for each in settings]
    # A GM picks which secrets to reveal, so their copies would be a biased sample, and a repeat.
    # The entry that names a copy comes straight after it.
    reveals = _reveals(campaign.pk, lines[0].entry.number, lines[-1].entry.number + 1)
    copies = {data["number"] for (data,) in reveals}
    counts: Counts = defaultdict(Counter)
    for line in lines:
        entry, fact = line.entry, line.fact
        if not isinstance(fact, Rolled) or fact.practice or entry.number in copies:
            continue
        hidden_side = fact.place is not None and not line.parent
        if (fact.part or hidden_side) and not (fact.by_knight or fact.typed):
            continue  # These fall on whoever's tap began the round or answered the contest.
        style = rules[max(bisect(numbers, entry.number) - 1, 0)].style(fact.style)
        shown = counts_of(style, fact.level, fact.faces, fact.outcome)
        # The GM's side of a contest is rolled by the player's tap, but isn't the player's luck.
        called = line.parent if fact.place is not None and not fact.by_knight else None
        for scope in scopes_of(line):
            counts[scope, (called or line).entry.seat_id, fact.typed, entry.audience].update(shown)
    return counts


def add(campaign: int, counts: Counts) -> None:
    stored = Tally.objects.filter(bookmark=campaign, scope__in={scope for scope, *_ in counts})
    for row in stored:
        if (key := (row.scope, row.seat_id, row.typed, row.audience)) in counts:
            counts[key].update(row.counts)
    Tally.objects.bulk_create(
        (
            Tally(
                bookmark_id=campaign, scope=scope, seat_id=seat, typed=typed, audience=who, counts=n
            )
            for (scope, seat, typed, who), n in counts.items()
        ),
        update_conflicts=True,
        unique_fields=["bookmark", "scope", "seat", "typed", "audience"],
        update_fields=["counts"],
    )


@prepared
def _options(campaign: int) -> QuerySet[Change, Any]:
    """As the founding and each change of settings left them."""
    changes = Change.objects.filter(model=Campaign._meta.label_lower, row=campaign)
    changes = changes.filter(after__has_key="options").order_by("pk")
    return changes.values_list("entry__number", "after")


@prepared
def _reveals(campaign: int, after: int, last: int) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(campaign=campaign, number__gt=after, number__lte=last)
    return entries.filter(kind=Revealed.kind).values_list("data")


@prepared
def _tallies(campaign: int, audience: int, scope: str) -> QuerySet[Tally, Any]:
    visible = Tally.objects.filter(bookmark=campaign, scope=scope, audience__lte=audience)
    return visible.values_list("seat", "seat__name", "typed", "counts")
