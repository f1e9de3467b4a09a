"""Passive rolls: noticing or knowing something, with no dice and no check."""

DIFFICULTIES = {
    0: "Base",
    -2: "Some difficulty",
    -5: "Experts only",
    -10: "Would take a critical",
}

_PASS_MARK = 10


def passes(level: int) -> bool:
    return level >= _PASS_MARK


def score_needed(modifier: int) -> int:
    return _PASS_MARK - modifier
