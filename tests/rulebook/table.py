"""What the rulebook's tests share: the ranges to sweep, loaded dice and new knights."""

from itertools import product

from hypothesis import settings

from rulebook import Outcome
from rulebook.knights import new_knight
from rulebook.rules import Rules

CRITICAL, SUCCESS = Outcome.CRITICAL, Outcome.SUCCESS
FAILURE, FUMBLE = Outcome.FAILURE, Outcome.FUMBLE

LEVELS = range(-10, 46)
FACES = range(1, 21)
D20_STYLES = ("classic", "roll-high")
EVERY_OPTION = [
    {"masters_fumble": masters, "always_hope": hope, "deep_fumbles": deep}
    for masters, hope, deep in product((False, True), repeat=3)
]

seeded = settings(derandomize=True, deadline=None)


class Always:
    """Dice that all land on one face."""

    def __init__(self, face):
        self.face = face

    def roll(self, dice):
        return (self.face,) * dice.count


def knight_of(preset, **given):
    return new_knight(Rules.of(preset), Always(4), **given)


def sheet_of(preset, **scores):
    return knight_of(preset).sheet.with_scores(scores)


def scores_of(sheet, *names):
    return tuple(sheet.score(name) for name in names)


def totalling(total):
    """Three six-sided faces with this total."""
    return [(total + offset) // 3 for offset in range(3)]


def no_dice(*asked):
    raise AssertionError(f"Nothing should be rolled, but {asked} was.")
