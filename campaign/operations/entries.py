from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from campaign.journal import Act, operation
from campaign.journal.threads import Line, line_of
from campaign.journal.undo import refuse_if_settled, take_back
from campaign.models import Entry
from rulebook.refusal import Refusal

Watch = Callable[[Act, Line], AbstractContextManager[None]]
"""Entered around an undo, by an app that has to act on what the undo leaves."""


@operation
def undo(act: Act, entry: Entry, reason: str = "", watch: Watch | None = None) -> None:
    line = line_of(entry)
    if not entry.fact.undoable:
        raise Refusal("That entry can't be undone.")
    refuse_if_settled(act.campaign, line)
    with watch(act, line) if watch else nullcontext():
        take_back(act, line, reason=reason)
