"""How an NPC takes to a knight. This is rolled on 3d6 in every ruleset."""

from collections.abc import Sequence
from enum import StrEnum

from rulebook.outcomes import Outcome
from rulebook.styles.three_d6 import ThreeD6


class Reaction(StrEnum):
    EXCELLENT = "excellent"
    VERY_GOOD = "very good"
    GOOD = "good"
    NEUTRAL = "neutral"
    BAD = "bad"
    VERY_BAD = "very bad"
    DISASTROUS = "disastrous"

    @property
    def conduct(self) -> str:
        return _CONDUCT[self]


BASE_LEVEL = 10
INFLUENCE = {Outcome.CRITICAL: 5, Outcome.SUCCESS: 2, Outcome.FAILURE: -2, Outcome.FUMBLE: -5}

_LOWEST_MARGINS = (
    (5, Reaction.VERY_GOOD),
    (2, Reaction.GOOD),
    (-2, Reaction.NEUTRAL),
    (-5, Reaction.BAD),
)

_CONDUCT = {
    Reaction.EXCELLENT: "will do whatever serves the knight best",
    Reaction.VERY_GOOD: "is a friend, and gives real help",
    Reaction.GOOD: "helps in ordinary ways",
    Reaction.NEUTRAL: "is indifferent",
    Reaction.BAD: "will cross the knight if it pays",
    Reaction.VERY_BAD: "will cross the knight at any easy chance",
    Reaction.DISASTROUS: "will do whatever harms the knight most",
}


def reaction(level: int, faces: Sequence[int]) -> Reaction:
    result = ThreeD6().judge(level, faces)
    if result.outcome.memorable:
        return Reaction.EXCELLENT if result.outcome.succeeds else Reaction.DISASTROUS
    rows = (row for lowest, row in _LOWEST_MARGINS if result.rank >= lowest)
    return next(rows, Reaction.VERY_BAD)
