"""The one way to change the game: an operation, logging entries and the changes under them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from random import SystemRandom
from typing import Any, Concatenate, ParamSpec
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from campaign.fact import Fact
from campaign.journal.changes import record
from campaign.journal.threads import FOLDED
from campaign.models import Adventure, Audience, Entry, Journaled, Seat
from campaign.prepared import insert, prepared, update
from campaign.stream.bell import bell
from rulebook.dice import Dice, DiceSource, RandomDice
from rulebook.refusal import Refusal

P = ParamSpec("P")

SYSTEM_DICE = RandomDice(SystemRandom())


class NothingToDo(Refusal):
    """The operation found everything already as it was asked to make it."""


@dataclass(frozen=True)
class Actor:
    seat: Seat
    key: UUID | None = None
    """Names the request. Sent again, it gets the first answer and does nothing more."""
    dice: DiceSource = SYSTEM_DICE
    typed: DiceSource | None = None
    """The actor's real dice, for a roll that they chose to make by hand."""


class Act:
    """One operation's hold on the campaign, inside its transaction and lock."""

    def __init__(self, actor: Actor) -> None:
        locked = _lock_campaign(actor.seat.pk)
        if not locked or locked[0].role != actor.seat.role:
            raise PermissionDenied("Your place at this table has changed. Reload the page.")
        self.actor = actor
        self.seat = locked[0]
        self.campaign = self.seat.campaign
        self.entries: list[Entry] = []

    def log(
        self,
        fact: Fact,
        *,
        about: int | None = None,
        parent: Entry | None = None,
        adventure: Adventure | None = None,
        secret: bool = False,
        folded: bool = False,
        year: int | None = None,
    ) -> Entry:
        """Add an entry. One with a parent shares its thread, adventure and audience.

        One that is `folded` begins a thread that the log doesn't list.
        """
        if parent:
            adventure, secret = parent.adventure, parent.is_secret
        self.campaign.last_entry += 1
        entry = Entry(
            campaign=self.campaign,
            number=self.campaign.last_entry,
            root=parent.root if parent else self.campaign.last_entry,
            parent=parent.number if parent else FOLDED if folded else None,
            audience=Audience.GMS if secret else Audience.TABLE,
            year=year or (adventure.year if adventure else self.campaign.year_in_play),
            adventure=adventure,
            about=about,
            seat=self.seat,
            author=self.seat.name,
            kind=fact.kind,
            data=fact.model_dump(mode="json", exclude_defaults=True),
            key=None if self.entries else self.actor.key,
        )
        insert([entry])
        entry.fact = fact
        self.entries.append(entry)
        return entry

    def add(self, entry: Entry, *rows: Journaled) -> None:
        """Store new rows of one model, or journal one that is already stored."""
        if unsaved := [row for row in rows if row.pk is None]:
            insert(unsaved)
        record(entry, [(row, None, {f: getattr(row, f) for f in row.journaled}) for row in rows])

    def change(self, entry: Entry, row: Journaled, **values: Any) -> None:
        self.change_all(entry, [row], **values)

    def change_all(self, entry: Entry, rows: Sequence[Journaled], **values: Any) -> None:
        """Give rows of one model the same values, and record what they had."""
        changes = []
        for row in rows:
            if unknown := values.keys() - row.journaled:
                raise TypeError(f"{type(row).__name__} doesn't journal {sorted(unknown)}.")
            after = {field: new for field, new in values.items() if getattr(row, field) != new}
            if after:
                before = {field: getattr(row, field) for field in after}
                changes.append((row, before, after))
                vars(row).update(after)
        if changes:
            update([row for row, _, _ in changes], **values)
            record(entry, changes)

    def throw(self, dice: Dice, *, by_hand: bool = True) -> tuple[tuple[int, ...], bool]:
        """The faces, and whether they were typed in. Pass `by_hand=False` for another's dice."""
        if not (by_hand and self.actor.typed):
            return self.actor.dice.roll(dice), False
        if not self.campaign.rules.options.typed_dice:
            raise Refusal("This campaign doesn't allow real dice to be typed in.")
        return self.actor.typed.roll(dice), True

    def finish(self) -> Entry:
        if not self.entries:
            raise NothingToDo("That changes nothing.")
        update([self.campaign], last_entry=self.campaign.last_entry)
        transaction.on_commit(partial(bell.ring, self.campaign.pk, self.campaign.last_entry))
        return self.entries[0]


def operation(
    perform: Callable[Concatenate[Act, P], None],
) -> Callable[Concatenate[Actor, P], Entry]:
    """Make a function act wholly or not at all, alone in its campaign, and once for each key.

    The caller gets the first entry logged. Whatever the caller loaded may be stale by the time the
    lock is held, so an operation reads again any value that it builds on.
    """

    @wraps(perform)
    def run(actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> Entry:
        try:
            with transaction.atomic():
                act = Act(actor)
                perform(act, *args, **kwargs)
                entry = act.finish()
        except (IntegrityError, Refusal):
            # A repeat either collides with the first one's key, or is refused for what that did.
            # Looking the key up only now spares every ordinary request the query.
            if first := first_answer(actor.key):
                return first
            raise
        actor.seat.campaign = act.campaign
        return entry

    return run


def first_answer(key: UUID | None) -> Entry | None:
    return Entry.objects.filter(key=key).first() if key else None


@prepared
def _lock_campaign(seat: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(pk=seat, removed=False).select_related("campaign")
    # With no_key, rows that only refer to these two can be added meanwhile, as the index's are.
    return seats.select_for_update(of=["campaign", "self"], no_key=True)
