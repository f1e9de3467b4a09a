"""Odds, with icepool as a second opinion that never calls the rulebook."""

from fractions import Fraction
from itertools import product

from icepool import d6, d20

from rulebook import Outcome, odds
from rulebook.styles import STYLES, style_named
from tests.rulebook.table import CRITICAL, EVERY_OPTION, FAILURE, FUMBLE, LEVELS, SUCCESS


def chances(critical, success_or_better, fumble):
    return {
        CRITICAL: critical,
        SUCCESS: success_or_better - critical,
        FAILURE: 1 - success_or_better - fumble,
        FUMBLE: fumble,
    }


def test_classic_odds_agree_with_icepool():
    for level in LEVELS:
        if level >= 20:
            expected = chances((d20 + (level - 20)).probability(">=", 20), 1, 0)
        else:
            expected = chances(
                d20.probability(level), d20.probability("<=", level), d20.probability(20)
            )
        assert odds("classic", level) == expected, level


def test_roll_high_odds_agree_with_icepool():
    for level in LEVELS:
        total = (d20.map({20: 100}) if level > 0 else d20) + level
        fumble = d20.probability(1) if level < 20 else 0
        expected = chances(total.probability(">=", 40), total.probability(">", 20), fumble)
        assert odds("roll-high", level) == expected, level


def test_3d6_odds_agree_with_icepool():
    total = 3 @ d6
    for level in LEVELS:
        critical = 6 if level >= 16 else 5 if level == 15 else 4
        fumble = 18 if level >= 16 else 17 if level >= 7 else max(level + 10, 5)
        expected = chances(
            total.probability("<=", critical),
            total.probability("<=", min(max(level, 4), 16)),
            total.probability(">=", fumble),
        )
        assert odds("3d6", level) == expected, level


def test_odds_are_exact_name_all_four_outcomes_and_total_1():
    for dice, options, level in product(STYLES, EVERY_OPTION, (-3, 0, 10, 20, 45)):
        chances = odds(dice, level, **options)
        assert set(chances) == set(Outcome)
        assert all(type(chance) is Fraction for chance in chances.values())
        assert sum(chances.values()) == 1


def test_the_chance_of_success_counts_criticals():
    assert style_named("classic").chance(15) == Fraction(15, 20)
    assert style_named("3d6").chance(12) == Fraction(160, 216)


def test_one_campaigns_options_never_change_anothers_odds():
    assert odds("classic", 25, masters_fumble=True)[FUMBLE] == Fraction(1, 20)
    assert odds("classic", 25)[FUMBLE] == 0


def test_the_chance_of_success_counts_plain_successes_and_criticals():
    assert style_named("classic").chance(12) == Fraction(12, 20)
