from rulebook.dice import THREE_D6
from rulebook.outcomes import Outcome, Result
from rulebook.styles.base import Style
from rulebook.words import figure


class ThreeD6(Style):
    name = "3d6"
    title = "3d6"
    dice = THREE_D6
    partial_successes = False

    def bought(self, level: int, was: Outcome, now: Outcome) -> Result:
        # The last step crossed sets the margin, so it matters which side the roll came from.
        if now is Outcome.CRITICAL or (now is Outcome.SUCCESS and was is Outcome.CRITICAL):
            return Result(now, max(level - 3, 1))
        if now is Outcome.SUCCESS:
            return Result(now, max(level - 10, 1))
        if now is Outcome.FAILURE and was.succeeds:
            return Result(now, -max(10 - level, 1))
        return Result(now, -max(18 - level, 1))

    def rank_in_words(self, result: Result) -> str:
        return f"by {abs(result.rank)}"

    def _read(self, level: int, total: int) -> tuple[Result, str]:
        outcome, why = _outcome(level, total)
        margin = level - total
        return Result(outcome, max(margin, 0) if outcome.succeeds else min(margin, -1)), why


def _outcome(level: int, total: int) -> tuple[Outcome, str]:
    highest_critical = min(max(level - 10, 4), 6)
    lowest_fumble = 18 if level >= 16 else min(level + 10, 17)
    if total <= highest_critical:
        return Outcome.CRITICAL, f"{total} is a critical at level {figure(level)}"
    if total >= lowest_fumble:
        return Outcome.FUMBLE, f"{total} fumbles at level {figure(level)}"
    if total > level:
        return Outcome.FAILURE, f"{total}, over {figure(level)}"
    if total == 17:
        return Outcome.FAILURE, "17 always fails"
    return Outcome.SUCCESS, f"{total}, {'exactly' if total == level else 'under'} {level}"
