"""What a GM weighs up when an adventure ends."""

from collections.abc import Sequence

FEWEST_TO_COMPARE = 3


def suggested_glory(worths: Sequence[int]) -> tuple[int, int] | None:
    """From once to twice what the marks are worth, on average, to the knights who have any."""
    if not worths:
        return None
    usual = round(sum(worths) / len(worths))
    return usual, 2 * usual


def has_hardly_rolled(rolls: int, party: Sequence[int]) -> bool:
    """Under a third of the others' average, once that is a few rolls. `party` includes `rolls`."""
    others, theirs = len(party) - 1, sum(party) - rolls
    return theirs >= FEWEST_TO_COMPARE * others and 3 * rolls * others < theirs
