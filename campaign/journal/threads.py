"""A root entry and everything that followed from it, as a tree."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Optional, TypeVar

from django.db.models import QuerySet

from campaign.fact import Fact
from campaign.facts import Undone
from campaign.models import Entry
from campaign.prepared import prepared

F = TypeVar("F", bound=Fact)

FOLDED = 0
"""The parent of a root that the log doesn't list, such as one round of a fight.

No entry has this number. Such a thread still has an address, a card and an undo.
"""


@dataclass(eq=False)
class Line:
    entry: Entry
    parent: Optional["Line"] = None
    children: list["Line"] = field(default_factory=list)
    undo: Entry | None = None

    @property
    def fact(self) -> Fact:
        return self.entry.fact

    @property
    def root(self) -> "Line":
        return self.parent.root if self.parent else self

    @property
    def stands(self) -> bool:
        return self.undo is None and (self.parent is None or self.parent.stands)

    @property
    def latest(self) -> Entry:
        entries = (entry for line in self.walk() for entry in (line.entry, line.undo) if entry)
        return max(entries, key=lambda entry: entry.number)

    def fact_as(self, kind: type[F]) -> F:
        if not isinstance(fact := self.fact, kind):
            raise TypeError(f"Entry {self.entry.number} is no {kind.__name__}.")
        return fact

    def following(self, kind: type[Fact]) -> list["Line"]:
        """The children of a kind that haven't been undone themselves."""
        return [line for line in self.children if isinstance(line.fact, kind) and not line.undo]

    def walk(self) -> Iterator["Line"]:
        yield self
        for child in self.children:
            yield from child.walk()


def weave(entries: Iterable[Entry]) -> dict[int, Line]:
    """Whole threads, given in order, as lines by entry number. An undo stands for what it undid."""
    lines: dict[int, Line] = {}
    for entry in entries:
        parent = lines[entry.parent] if entry.parent else None
        if parent and entry.kind == Undone.kind:
            parent.undo = entry
            lines[entry.number] = parent
        else:
            lines[entry.number] = line = Line(entry, parent)
            if parent:
                parent.children.append(line)
    return lines


def lines_of(campaign: int, roots: Iterable[int]) -> dict[int, Line]:
    if len(roots := list(roots)) == 1:
        # As after nearly every roll, when every stream is waiting for the card.
        return weave(thread(campaign, roots[0]))
    entries = Entry.objects.filter(campaign=campaign, root__in=roots)
    return weave(entries.order_by("root", "number"))


def line_of(entry: Entry) -> Line:
    """An entry in its thread as that stands now."""
    return weave(thread(entry.campaign_id, entry.root))[entry.number]


@prepared
def thread(campaign: int, root: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign, root=root).order_by("number")
