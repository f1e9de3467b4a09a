"""A fight in the log.

The log lists only `FightBegan`. Each knight's round is two folded threads: `Struck` for the table,
and `Squared` for the GMs, which holds whatever would give a foe's numbers away. So no thread grows
with the fight, and none mixes audiences.
"""

from django.db.models import Q
from django.utils.text import get_text_list

from campaign.fact import Fact, Part
from campaign.facts import Said
from campaign.ids import CharacterId
from campaign.models import Entry
from rulebook.fights.combatants import Combatant
from rulebook.fights.reckoning import Awaited, Consequence


class FightBegan(Fact):
    kind = "fight"
    template = "rolls/entries/fight.html"
    undoable = True

    title: str

    def headline(self) -> str:
        return f"Fight: {self.title}"

    def built_on_by(self, entry: Entry) -> Q:
        return Q(kind=Struck.kind, data__began=entry.number)


class Mustered(Said):
    """People joined the fight."""

    kind = "mustered"
    undoable = True

    def built_on_by(self, entry: Entry) -> Q:
        return Q(kind=Struck.kind, data__began=entry.root) | Q(
            kind=FightEnded.kind, root=entry.root
        )


class FightEnded(Said):
    kind = "fight ended"
    undoable = True
    chronicled = True


class Shifted(Said):
    """The pairs changed, or how someone fights."""

    kind = "shifted"
    template = "rolls/entries/folded.html"
    undoable = True


class Collapsed(Said):
    """Someone in a fight fell below Unconscious, other than by a blow."""

    kind = "collapsed"
    undoable = True


class Side(Part):
    place: int
    name: str
    character: CharacterId | None = None
    """For anyone whom a player might control."""


class _OfARound(Fact):
    undoable = True

    began: int
    """The number of the fight's first entry."""
    round: int

    def built_on_by(self, entry: Entry) -> Q:
        later = Q(kind=Struck.kind, data__began=self.began, data__round__gt=self.round)
        return later | Q(kind=FightEnded.kind, root=self.began)


class Struck(_OfARound):
    """One knight's round. The very next entry is its `Squared`."""

    kind = "struck"
    template = "rolls/entries/struck.html"
    offers_template = "rolls/offers/struck.html"

    sides: tuple[Side, ...]
    """The knight, and then the foes."""

    def headline(self) -> str:
        knight, *foes = (side.name for side in self.sides)
        return f"Round {self.round}: {knight} against {get_text_list(foes, 'and')}"


class Reckoned(Fact):
    """What a round comes to, as the table sees it. Chips or more dice bring a new one."""

    kind = "reckoned"
    template = "rolls/entries/reckoned.html"

    consequences: tuple[Consequence, ...] = ()
    awaited: Awaited | None = None
    basis: tuple[int, ...] = ()
    """The numbers of the table's rolls and spends that it follows from."""
    worked: int
    """The number of the `Worked` entry that it was cut from."""
    typed: bool = False
    afresh: bool = False
    """The GM went to apply an earlier one, and it no longer held."""

    def headline(self) -> str:
        return "; ".join(each.says for each in self.consequences[:3]) or "The dice are rolling"


class Applied(_OfARound):
    kind = "applied"

    changed: bool = False

    def headline(self) -> str:
        return f"Round {self.round} is applied{', with the GM’s changes' * self.changed}"


class Squared(Fact):
    """Everyone in a round as it began, so that playing it again after chips finds them the same."""

    kind = "squared"
    template = "rolls/entries/folded.html"

    combatants: tuple[Combatant, ...]

    def headline(self) -> str:
        return "The figures behind a round"


class Worked(Fact):
    """A reckoning with nothing left out, and the faces of all its plain dice."""

    kind = "worked"

    consequences: tuple[Consequence, ...] = ()
    awaited: Awaited | None = None
    throws: dict[str, tuple[int, ...]] = {}
    typed: bool = False

    def headline(self) -> str:
        return "The arithmetic of a round"
