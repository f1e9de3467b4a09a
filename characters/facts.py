from typing import Literal

from django.db.models import Q

from campaign.fact import Fact, Part
from campaign.facts import Said
from campaign.ids import CharacterId
from campaign.models import Entry
from rulebook.checks import Settled
from rulebook.words import count, figure


class Joined(Said):
    kind = "joined"
    undoable = True

    def built_on_by(self, entry: Entry) -> Q:
        return Q(about=entry.about)


class Kindred(Said):
    """A marriage, a birth or another tie was recorded, changed or struck out."""

    kind = "kin"
    undoable = True

    newcomer: CharacterId | None = None

    def built_on_by(self, entry: Entry) -> Q | None:
        return Q(about=self.newcomer) if self.newcomer else None


class Fated(Said):
    """Someone died or retired."""

    kind = "fate"
    undoable = True

    def built_on_by(self, entry: Entry) -> Q:
        return Q(kind=Succeeded.kind, data__knight=entry.about)


class Succeeded(Joined):
    """An heir took a knight's place."""

    kind = "succession"
    chronicled = True

    knight: CharacterId


class Knighted(Joined):
    """An heir's making was finished."""

    kind = "knighting"
    chronicled = True


class Deleted(Said):
    """Someone was taken out of the campaign. Undoing this brings them back."""

    kind = "deleted"
    undoable = True


class Jotted(Said):
    """Notes or a draft changed. They keep no history, so this can't be undone."""

    kind = "jotting"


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
