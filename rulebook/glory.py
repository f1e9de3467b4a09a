"""Glory, and what each thousand of it brings."""

from collections.abc import Sequence
from dataclasses import dataclass

KNIGHTING = 1000
HEROIC_DEATH = 1000
MOST_FROM_MARRIAGE = 1000
GLORY_PER_LEVEL = 1000


def marriage_glory(spouse_glory: int) -> int:
    return min(max(spouse_glory, 0), MOST_FROM_MARRIAGE)


def glory_level(glory: int) -> int:
    return glory // GLORY_PER_LEVEL


def levels_due(glory: int, rewarded: int) -> range:
    """The Glory Levels reached and not yet rewarded."""
    return range(rewarded + 1, glory_level(glory) + 1)


@dataclass(frozen=True)
class Gain:
    """An amount given at level `first`, and again every `every` levels unless that is 0."""

    amount: int
    first: int
    every: int = 0

    def comes_at(self, level: int) -> bool:
        if not self.every:
            return level == self.first
        return level >= self.first and (level - self.first) % self.every == 0


def gain_at(gains: Sequence[Gain], level: int) -> int:
    """The first of the gains that comes at this level."""
    return next((gain.amount for gain in gains if gain.comes_at(level)), 0)


CHIPS = (Gain(5, first=1), Gain(3, first=4, every=3), Gain(2, first=1, every=1))
