from django.db.models import Q

from campaign.fact import Fact, Part
from campaign.facts import Said
from campaign.ids import CharacterId
from campaign.models import Entry
from characters.facts import SettledCheck
from rulebook.money import in_pounds
from rulebook.words import figure

MONEY = "Money"


class WinterOpened(Said):
    kind = "winter opened"


class WinterDecided(Said):
    """A choice, a ruling or a word that a knight is ready. Each is changed, and never undone."""

    kind = "winter choice"


class Cast(Part):
    label: str
    faces: tuple[int, ...]


class WinterRolled(Fact):
    kind = "winter dice"

    who: str
    phase: str = "Winter"
    dice: tuple[Cast, ...]
    typed: bool = False

    def headline(self) -> str:
        rolls = ", ".join(f"{die.label} {'+'.join(map(str, die.faces))}" for die in self.dice)
        return f"{self.who}’s {self.phase.lower()} dice: {rolls}{' (own dice)' * self.typed}"


class Shift(Part):
    name: str
    before: int
    after: int

    @property
    def was(self) -> str:
        return self._written(self.before)

    @property
    def now(self) -> str:
        return self._written(self.after)

    def _written(self, number: int) -> str:
        return in_pounds(number) if self.name == MONEY else figure(number)


class Report(Part):
    """Every change that a winter makes to one household."""

    character: CharacterId
    who: str
    checks: tuple[SettledCheck, ...] = ()
    shifts: tuple[Shift, ...] = ()
    news: tuple[str, ...] = ()


class WinterClosed(Fact):
    kind = "winter closed"
    template = "winter/entries/closed.html"

    year: int
    phase: str = "Winter"
    reports: tuple[Report, ...]

    def headline(self) -> str:
        return f"{self.phase} ends, and {self.year + 1} begins"

    def built_on_by(self, entry: Entry) -> Q:
        return Q(year__gt=self.year)
