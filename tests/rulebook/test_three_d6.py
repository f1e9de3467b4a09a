from itertools import product

from rulebook import Result, judge, odds
from tests.rulebook.table import CRITICAL, EVERY_OPTION, FAILURE, FUMBLE, LEVELS, SUCCESS, totalling


def row(level):
    """The first and last totals that are critical, succeed, fail and fumble."""
    if level <= 4:
        return (3, 4), None, (5, level + 9), (max(level + 10, 5), 18)
    if 7 <= level <= 14:
        return (3, 4), (5, level), (level + 1, 16), (17, 18)
    return {
        5: ((3, 4), (5, 5), (6, 14), (15, 18)),
        6: ((3, 4), (5, 6), (7, 15), (16, 18)),
        15: ((3, 5), (6, 15), (16, 16), (17, 18)),
        16: ((3, 6), (7, 16), (17, 17), (18, 18)),
    }[min(level, 16)]


def expected(level, total):
    spans = zip((CRITICAL, SUCCESS, FAILURE, FUMBLE), row(level), strict=True)
    (outcome,) = (outcome for outcome, span in spans if span and span[0] <= total <= span[1])
    if outcome in (CRITICAL, SUCCESS):
        return Result(outcome, level - total if total <= level else 0)
    return Result(outcome, level - total if total > level else -1)


def test_every_throw_at_every_level_follows_the_table():
    for level, faces in product(LEVELS, product(range(1, 7), repeat=3)):
        assert judge("3d6", level, faces) == expected(level, sum(faces)), (level, faces)


def test_the_216_throws_divide_as_the_rules_say():
    for level, ways in {3: [4, 0, 156, 56], 12: [4, 156, 52, 4], 16: [20, 192, 3, 1]}.items():
        chances = odds("3d6", level)
        assert [chances[each] * 216 for each in (CRITICAL, SUCCESS, FAILURE, FUMBLE)] == ways


def test_17_fails_and_18_fumbles_however_high_the_level():
    assert judge("3d6", 18, totalling(17)) == Result(FAILURE, -1)
    assert judge("3d6", 22, totalling(17)) == Result(FAILURE, -1)
    assert judge("3d6", 22, totalling(18)) == Result(FUMBLE, -1)


def test_3_and_4_are_criticals_even_where_the_fumbles_reach_them():
    assert judge("3d6", -10, totalling(3)) == Result(CRITICAL, 0)
    assert judge("3d6", -10, totalling(4)) == Result(CRITICAL, 0)
    assert judge("3d6", -10, totalling(5)) == Result(FUMBLE, -15)


def test_the_d20_options_leave_3d6_alone():
    for options, level, total in product(EVERY_OPTION, (-3, 0, 12, 25), range(3, 19)):
        assert judge("3d6", level, totalling(total), **options) == expected(level, total)
