from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from rulebook.dice import Dice
from rulebook.outcomes import Outcome, Result


@dataclass(frozen=True, kw_only=True)
class Style(ABC):
    """A way of reading dice. Every style accepts the options, and only the d20's use them."""

    name: ClassVar[str]
    title: ClassVar[str]
    dice: ClassVar[Dice]
    partial_successes: ClassVar[bool]
    """Whether a contest's loser gets something for having succeeded."""

    masters_fumble: bool = False
    always_hope: bool = False
    deep_fumbles: bool = False
    """The 6th edition's rule: each point of level below 0 makes one more face fumble."""

    def judge(self, level: int, faces: Sequence[int]) -> Result:
        return self.read(level, faces)[0]

    def read(self, level: int, faces: Sequence[int]) -> tuple[Result, str]:
        """The result, and one plain sentence of why. One pass makes both, so they agree."""
        return self._read(level, self.dice.total(faces))

    def results(self, level: int) -> Mapping[Result, Fraction]:
        return _results(self, level)

    def odds(self, level: int) -> dict[Outcome, Fraction]:
        odds = dict.fromkeys(Outcome, Fraction(0))
        for result, chance in self.results(level).items():
            odds[result.outcome] += chance
        return odds

    def chance(self, level: int) -> Fraction:
        """The chance of a success or better."""
        return _chance(self, level)

    def glory(self, result: Result) -> int:
        """The Glory that a roll is worth in itself, where the dice give such a figure."""
        return 0

    def flail_hits_wielder(self, result: Result) -> bool:
        return False

    @abstractmethod
    def bought(self, level: int, was: Outcome, now: Outcome) -> Result:
        """The result after chips have moved a roll's outcome."""

    @abstractmethod
    def rank_in_words(self, result: Result) -> str: ...

    @abstractmethod
    def _read(self, level: int, total: int) -> tuple[Result, str]: ...


@lru_cache(maxsize=2048)
def _results(style: Style, level: int) -> Mapping[Result, Fraction]:
    tally = Counter(style.judge(level, faces) for faces in style.dice.throws())
    return {result: Fraction(ways, tally.total()) for result, ways in tally.items()}


@lru_cache(maxsize=2048)
def _chance(style: Style, level: int) -> Fraction:
    odds = style.odds(level)
    return odds[Outcome.CRITICAL] + odds[Outcome.SUCCESS]
