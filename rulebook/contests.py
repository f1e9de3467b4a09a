from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rulebook.outcomes import Result
from rulebook.styles import Style


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: int | None = None
    """0 for the first side, 1 for the second."""
    tie: bool = False
    partial: bool = False
    """The loser has a partial success."""


def decide(style: Style, first: Result, second: Result) -> Verdict:
    """Who wins. Results compare across both d20 styles, so either side's style will do."""
    ours, theirs = ((result.outcome.succeeds, result.rank) for result in (first, second))
    if ours == theirs:
        # Only two failed d20s have nothing to compare: a failed 3d6 has a margin below 0.
        return Verdict(tie=ours != (False, 0))
    both_succeed = first.outcome.succeeds and second.outcome.succeeds
    return Verdict(winner=int(theirs > ours), partial=both_succeed and style.partial_successes)


@lru_cache(maxsize=1024)
def chances_to_win(style: Style, first: int, second: int) -> tuple[Fraction, Fraction]:
    """Each level's chance of winning outright. The rest is ties and shared failure."""
    wins = [Fraction(0), Fraction(0)]
    for ours, our_chance in style.results(first).items():
        for theirs, their_chance in style.results(second).items():
            winner = decide(style, ours, theirs).winner
            if winner is not None:
                wins[winner] += our_chance * their_chance
    return wins[0], wins[1]
