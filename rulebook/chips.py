from rulebook.outcomes import Outcome

# Each outcome's distance from a fumble, so that the steps of 2, 1 and 2 add up either way.
_LADDER = {Outcome.FUMBLE: 0, Outcome.FAILURE: 2, Outcome.SUCCESS: 3, Outcome.CRITICAL: 5}


def chip_cost(was: Outcome | str, now: Outcome | str) -> int:
    """The chips that it takes to move a roll from one outcome to another, up or down."""
    return abs(_LADDER[Outcome(now)] - _LADDER[Outcome(was)])


def offers(was: Outcome) -> dict[Outcome, int]:
    """Each other outcome with its price, best first."""
    return {now: chip_cost(was, now) for now in Outcome if now is not was}
