"""Where one knight's round stands, worked out from its threads alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from campaign.journal.threads import Line, thread, weave
from campaign.queries import adventure_in
from rolls.facts.fights import Applied, Collapsed, Reckoned, Side, Struck, Worked
from rolls.facts.rolls import Rolled
from rolls.threads import Roll
from rulebook.fights.reckoning import Consequence


@dataclass(frozen=True)
class Exchange:
    line: Line

    @cached_property
    def fact(self) -> Struck:
        return self.line.fact_as(Struck)

    @cached_property
    def rolls(self) -> list[Roll]:
        return [Roll(line) for line in self.line.following(Rolled)]

    @property
    def applied(self) -> Line | None:
        return next(iter(self.line.following(Applied)), None)

    @property
    def collapses(self) -> list[Line]:
        return self.applied.following(Collapsed) if self.applied else []

    @property
    def is_pending(self) -> bool:
        return self.line.stands and not self.applied

    @cached_property
    def current(self) -> Line | None:
        """The latest reckoning that agrees with the rolls and spends as they now stand."""
        amended = self.applied.following(Reckoned) if self.applied else []
        for line in reversed([*self.line.following(Reckoned), *amended]):
            basis = line.fact_as(Reckoned).basis
            if set(basis) == {*basis_of(r for r in self.rolls if r.line.entry.number in basis)}:
                return line
        return None

    @property
    def reckoned(self) -> Reckoned | None:
        return self.current.fact_as(Reckoned) if self.current else None

    @property
    def telling(self) -> list[Roll]:
        """The rolls that still bear on it. Chips can do away with the need for a later one."""
        basis = self.reckoned.basis if self.reckoned else ()
        rolls, entry = [r for r in self.rolls if r.line.entry.number in basis], self.line.entry
        # Each one's offer of chips asks whether its adventure is open, and they share one.
        for adventure in adventure_in(entry.campaign_id, entry.adventure_id or 0):
            for roll in rolls:
                roll.line.entry.adventure = adventure
        return rolls

    @property
    def is_ready(self) -> bool:
        return self.is_pending and self.reckoned is not None and not self.reckoned.awaited

    @property
    def awaited(self) -> Side | None:
        """Whose roll it waits for. If a roll has been undone, the knight is to roll again."""
        if not self.is_pending or self.is_ready:
            return None
        awaited = self.reckoned and self.reckoned.awaited
        return next(side for side in self.fact.sides if not awaited or side.place == awaited.who)

    @cached_property
    def behind(self) -> dict[int, Line]:
        """The GMs' thread, by entry number. Nothing from it may reach a player."""
        entry = self.line.entry
        return weave(thread(entry.campaign_id, entry.number + 1))

    @property
    def squared(self) -> Line:
        return self.behind[self.line.entry.number + 1]

    @property
    def worked(self) -> Worked | None:
        return self.behind[self.reckoned.worked].fact_as(Worked) if self.reckoned else None

    @property
    def withheld(self) -> list[Consequence]:
        """The consequences whose arithmetic the table isn't shown."""
        if not (self.worked and self.reckoned):
            return []
        pairs = zip(self.worked.consequences, self.reckoned.consequences, strict=True)
        return [whole for whole, told in pairs if whole.working != told.working]


def basis_of(rolls: Iterable[Roll]) -> tuple[int, ...]:
    return tuple(line.entry.number for roll in rolls for line in (roll.line, roll.spend) if line)
