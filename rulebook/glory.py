"""Glory, and what each level of it brings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rulebook.derived import divide
from rulebook.dice import Dice
from rulebook.house_rules import Figure
from rulebook.refusal import Refusal
from rulebook.words import figure

_UNREWARDED = "A knight’s next level comes this far past the last one that was rewarded."


class Level(NamedTuple):
    """A Glory Level, and the Glory at which a knight reached it.

    Both are kept, so that changing a level's size neither pays for Glory twice nor passes any over.
    """

    number: int
    glory: int


@dataclass(frozen=True)
class Span:
    least: Annotated[int, Figure("From", most=10_000)]
    most: Annotated[int, Figure("To", most=10_000)]

    def __post_init__(self) -> None:
        if self.least > self.most:
            raise Refusal("Give the smaller number first.")

    def __str__(self) -> str:
        return " to ".join(map(figure, sorted({self.least, self.most})))


@dataclass(frozen=True, kw_only=True)
class Glory:
    """What the great days of a life are worth."""

    before_knighting: Annotated[
        Dice | None, Figure("Before knighting", most=10_000, hint="An heir's share replaces it.")
    ] = None
    knighting: Annotated[int, Figure("Knighting", most=10_000)] = 1000
    most_from_marriage: Annotated[int, Figure("The most from a marriage", most=10_000)] = 1000
    heroic_death: Annotated[int, Figure("A heroic death", most=10_000)] = 1000
    adventure: Annotated[Span, Figure("An adventure usually gives", together=True)] = Span(50, 500)
    times_the_marks: Annotated[
        Span, Figure("Or this many times what its marks are worth", together=True)
    ] = Span(1, 2)
    heirs_share: Annotated[
        int, Figure("An heir inherits one part in", 1, 100, hint="Of the parent's Glory.")
    ] = 10
    heirs_most: Annotated[
        int | None,
        Figure("The most that an heir inherits", most=100_000, hint="Blank for no limit."),
    ] = None
    first_level: Annotated[
        int, Figure("Glory Level 1 stands at", most=10_000, hint="For knights made from now on.")
    ] = 1000
    each_level: Annotated[
        int, Figure("Each further Glory Level takes", 250, 100_000, hint=_UNREWARDED)
    ] = 1000

    def from_marriage(self, spouse_glory: int) -> int:
        return min(spouse_glory, self.most_from_marriage)

    def inherited(self, parent_glory: int) -> int:
        share = divide(parent_glory, self.heirs_share)
        return share if self.heirs_most is None else min(share, self.heirs_most)

    def level_on_joining(self, glory: int) -> Level:
        """The first comes with knighting, whatever the Glory, and a past has had its rewards."""
        first = Level(1, self.first_level)
        return self._beyond(first, self._crossed(glory, first))

    def levels_due(self, glory: int, rewarded: Level) -> list[Level]:
        """Those reached and not yet rewarded."""
        return [self._beyond(rewarded, n + 1) for n in range(self._crossed(glory, rewarded))]

    def to_next_level(self, glory: int, rewarded: Level) -> int:
        return self._beyond(rewarded, self._crossed(glory, rewarded) + 1).glory - glory

    def level_after_unearned(self, before: int, after: int, rewarded: Level) -> Level:
        """What counts as rewarded once Glory is corrected or inherited, so that as much is due."""
        was, now = ((glory - rewarded.glory) // self.each_level for glory in (before, after))
        # Glory that only makes up for a loss has been rewarded already.
        levels = now - was if now < was else max(now, 0) - max(was, 0)
        number, glory = self._beyond(rewarded, levels)
        if number < 1:
            return Level(1, max(glory, self.first_level))
        return Level(number, max(glory, 0))

    def _crossed(self, glory: int, since: Level) -> int:
        return max(glory - since.glory, 0) // self.each_level

    def _beyond(self, level: Level, levels: int) -> Level:
        return Level(level.number + levels, level.glory + levels * self.each_level)


@dataclass(frozen=True)
class Gain:
    """An amount given at level `first`, and again every `every` levels unless that is 0."""

    amount: Annotated[int, Figure("Amount", most=50)]
    first: Annotated[int, Figure("From level", 1, 100)]
    every: Annotated[int, Figure("Again every", most=100, hint="In levels, or 0 for once.")] = 0

    def comes_at(self, level: int) -> bool:
        if not self.every:
            return level == self.first
        return level >= self.first and (level - self.first) % self.every == 0


def gain_at(gains: Sequence[Gain], level: int) -> int:
    """The first of the gains that comes at this level."""
    return next((gain.amount for gain in gains if gain.comes_at(level)), 0)


CHIPS = (Gain(5, first=1), Gain(3, first=4, every=3), Gain(2, first=1, every=1))
