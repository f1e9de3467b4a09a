"""Whether dice have strayed further from the odds than chance would take them.

Four things are asked of a set of rolls: its successes, criticals, fumbles and faces. Each count is
a sum of independent tries with known chances. Its tails are no heavier than those of the binomial
with the same mean (Hoeffding, 1956), so the test holds for any mix of levels and any number of
rolls. Each tail's chance is multiplied by the number of tails looked at (Bonferroni).
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import exp, lgamma, log, log1p
from typing import Self

from rulebook.dice import Dice
from rulebook.outcomes import Outcome
from rulebook.styles import Style
from rulebook.words import count, figure

FALSE_ALARMS = 0.01
"""Fair dice are called strange no more often than this."""
TOO_FEW = 30
_QUESTIONS = 4


@dataclass(frozen=True)
class Gap:
    words: str
    chance: float
    """At most how often fair dice leave a gap as striking as this, anywhere."""
    is_bad: bool | None = None


@dataclass(frozen=True)
class Luck:
    faces: tuple[int, ...]
    """How often each came up, from 1."""
    outcomes: tuple[tuple[Outcome, int, float], ...]
    """How often each came up, and how often the odds expected it."""

    @classmethod
    def of(cls, dice: Dice, counts: Mapping[str, int]) -> Self:
        """`counts` is the sum of `counts_of` for each roll."""
        throws = dice.sides**dice.count
        return cls(
            tuple(counts.get(str(face), 0) for face in range(1, dice.sides + 1)),
            tuple((o, counts.get(o, 0), counts.get(f"{o} ways", 0) / throws) for o in Outcome),
        )

    @property
    def rolls(self) -> int:
        return sum(seen for _, seen, _ in self.outcomes)

    @cached_property
    def strangest(self) -> Gap | None:
        """The widest gap that is more than chance. One in the outcomes matters most."""
        gaps = [
            self._outcome_gap("successes or better", [Outcome.CRITICAL, Outcome.SUCCESS]),
            self._outcome_gap("criticals", [Outcome.CRITICAL]),
            self._outcome_gap("fumbles", [Outcome.FUMBLE]),
            self._face_gap(max(self.faces)),
            self._face_gap(min(self.faces)),
        ]
        strange = [gap for gap in gaps if gap.chance < FALSE_ALARMS]
        return min(strange, key=lambda gap: (gap.is_bad is None, gap.chance), default=None)

    @property
    def verdict(self) -> str:
        if not self.strangest:
            return "Too soon to say" if self.rolls < TOO_FEW else "Not cursed"
        return {True: "Cursed", False: "Blessed", None: "Lopsided"}[self.strangest.is_bad]

    @property
    def reason(self) -> str:
        if gap := self.strangest:
            rarity = max(n for n in (100, 1000, 10_000, 1_000_000) if gap.chance * n <= 1)
            return f"{gap.words} Fair dice stray so far less than once in {figure(rarity)} times."
        if self.rolls < TOO_FEW:
            return f"In {count(self.rolls, 'roll')}, fair dice can do nearly anything."
        return "Every gap here is one that fair dice could well leave."

    def _outcome_gap(self, name: str, among: Sequence[Outcome]) -> Gap:
        seen = sum(times for outcome, times, _ in self.outcomes if outcome in among)
        expected = sum(times for outcome, _, times in self.outcomes if outcome in among)
        return Gap(
            f"{name.capitalize()}: {figure(seen)}, where the odds expect {expected:,.1f}.",
            2 * _QUESTIONS * tail(seen, expected, self.rolls),
            (seen > expected) == (Outcome.FUMBLE in among),
        )

    def _face_gap(self, seen: int) -> Gap:
        sides, thrown = len(self.faces), sum(self.faces)
        face, expected = self.faces.index(seen) + 1, thrown / sides
        return Gap(
            f"The {face} came up {count(seen, 'time')}, where the odds expect {expected:,.1f}.",
            2 * sides * _QUESTIONS * tail(seen, expected, thrown),
        )


def counts_of(style: Style, level: int, faces: Sequence[int], outcome: Outcome) -> dict[str, int]:
    """One roll as whole numbers, which stay exact however many rolls are added up."""
    return {**Counter(map(str, faces)), outcome.value: 1, **_ways(style, level)}


@lru_cache(maxsize=2048)
def _ways(style: Style, level: int) -> dict[str, int]:
    throws = style.dice.sides**style.dice.count
    return {f"{outcome} ways": int(odds * throws) for outcome, odds in style.odds(level).items()}


def tail(seen: int, expected: float, tries: int) -> float:
    """At most the chance of a count as far as this from what was expected, on the same side."""
    if abs(seen - expected) < 1 or not 0 < expected < tries:
        return 1.0
    if seen < expected:
        seen, expected = tries - seen, tries - expected
    chance = expected / tries
    ways = lgamma(tries + 1) - lgamma(seen + 1) - lgamma(tries - seen + 1)
    total = term = exp(ways + seen * log(chance) + (tries - seen) * log1p(-chance))
    for times in range(seen, tries):
        term *= (tries - times) / (times + 1) * chance / (1 - chance)
        total += term
        if term <= total * 1e-9:
            break
    return total
