from django.db.models import Q

from campaign.fact import Fact, Part
from campaign.facts import Said
from campaign.models import Entry
from characters.facts import SettledCheck


class AdventureOpened(Said):
    kind = "adventure opened"
    undoable = True

    def built_on_by(self, entry: Entry) -> Q:
        return Q(adventure=entry.adventure_id)


class AdventureChanged(Said):
    kind = "adventure changed"


class Share(Part):
    """What one knight takes from an adventure."""

    who: str
    glory: int
    checks: tuple[SettledCheck, ...] = ()

    @property
    def total(self) -> int:
        return self.glory + sum(check.line.glory for check in self.checks)


class AdventureClosed(Fact):
    kind = "adventure closed"
    template = "rolls/entries/closed.html"

    title: str
    shares: tuple[Share, ...] = ()
    withdrew: tuple[int, ...] = ()
    """The numbers of the entries by which it withdrew the requests that were still waiting."""

    def headline(self) -> str:
        return f"“{self.title}” is over"
