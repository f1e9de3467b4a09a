from django.db.models import Q

from campaign.fact import Fact, Part
from campaign.facts import Said
from campaign.ids import CharacterId
from campaign.models import Entry
from characters.facts import SettledCheck
from rulebook.winter import LevelReached


class WinterOpened(Said):
    kind = "winter opened"


class WinterRolled(Fact):
    kind = "winter dice"

    who: str
    dice: tuple[tuple[str, int], ...]
    """What each was rolled for, and its total."""

    def headline(self) -> str:
        rolls = ", ".join(f"{subject} {total}" for subject, total in self.dice)
        return f"{self.who}’s winter dice: {rolls}"


class Shift(Part):
    name: str
    before: int
    after: int


class Report(Part):
    """One knight's winter."""

    character: CharacterId
    who: str
    checks: tuple[SettledCheck, ...] = ()
    levels: tuple[LevelReached, ...] = ()
    shifts: tuple[Shift, ...]


class WinterClosed(Fact):
    kind = "winter closed"
    template = "winter/entries/closed.html"

    year: int
    reports: tuple[Report, ...]

    def headline(self) -> str:
        return f"Winter ends, and {self.year + 1} begins"

    def built_on_by(self, entry: Entry) -> Q:
        return Q(year__gt=self.year)
