"""Glory, and what each thousand of it brings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from rulebook.derived import divide
from rulebook.dice import Dice
from rulebook.house_rules import Figure

GLORY_PER_LEVEL = 1000


@dataclass(frozen=True, kw_only=True)
class Glory:
    """What the great days of a life are worth."""

    before_knighting: Annotated[
        Dice | None, Figure("Before knighting", most=10_000, hint="An heir's share replaces it.")
    ] = None
    knighting: Annotated[int, Figure("Knighting", most=10_000)] = 1000
    most_from_marriage: Annotated[int, Figure("The most from a marriage", most=10_000)] = 1000
    heroic_death: Annotated[int, Figure("A heroic death", most=10_000)] = 1000
    heirs_share: Annotated[
        int, Figure("An heir inherits one part in", 1, 100, hint="Of the parent's Glory.")
    ] = 10
    heirs_most: Annotated[
        int | None,
        Figure("The most that an heir inherits", most=100_000, hint="Blank for no limit."),
    ] = None

    def from_marriage(self, spouse_glory: int) -> int:
        return min(max(spouse_glory, 0), self.most_from_marriage)

    def inherited(self, parent_glory: int) -> int:
        share = divide(max(parent_glory, 0), self.heirs_share)
        return share if self.heirs_most is None else min(share, self.heirs_most)


def glory_level(glory: int) -> int:
    return glory // GLORY_PER_LEVEL


def levels_due(glory: int, rewarded: int) -> range:
    """The Glory Levels reached and not yet rewarded."""
    return range(rewarded + 1, glory_level(glory) + 1)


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
