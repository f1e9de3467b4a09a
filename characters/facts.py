from typing import Literal

from django.db.models import Q

from campaign.fact import Fact, Part
from campaign.facts import Said
from campaign.models import Entry
from rulebook.checks import Settled
from rulebook.words import count, figure


class Joined(Said):
    kind = "joined"
    undoable = True

    def built_on_by(self, entry: Entry) -> Q:
        return Q(about=entry.about)


class Edited(Fact):
    kind = "edit"
    undoable = True

    who: str
    changes: tuple[str, ...]

    def headline(self) -> str:
        return f"{self.who}: {'; '.join(self.changes)}"


class CheckChanged(Said):
    """A check was given or removed by hand."""

    kind = "check"
    undoable = True


Tally = Literal["glory", "chips"]


class Awarded(Fact):
    kind = "award"
    undoable = True

    tally: Tally
    amount: int
    to: tuple[str, ...]
    reason: str = ""

    def headline(self) -> str:
        size = abs(self.amount)
        amount = count(size, "chip") if self.tally == "chips" else f"{figure(size)} Glory"
        way = "to" if self.amount > 0 else "taken from"
        reason = f": {self.reason}" if self.reason else ""
        return f"{amount} {way} {', '.join(self.to)}{reason}"


class SettledCheck(Part):
    """What a check came to, and the entries that earned it."""

    line: Settled
    earned_by: tuple[int, ...]
