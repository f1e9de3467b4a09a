from itertools import permutations, product

from rulebook import Outcome, Result, chip_cost
from rulebook.checks import Mark, Marks
from rulebook.chips import offers
from rulebook.presets import GURPS
from rulebook.styles import style_named
from tests.rulebook.table import CRITICAL, D20_STYLES, FAILURE, FUMBLE, LEVELS, SUCCESS, sheet_of

THREE_D6 = style_named("3d6")


def test_steps_cost_2_1_and_2_and_add_up_in_either_direction():
    prices = {
        (FUMBLE, FAILURE): 2,
        (FAILURE, SUCCESS): 1,
        (SUCCESS, CRITICAL): 2,
        (FUMBLE, SUCCESS): 3,
        (FAILURE, CRITICAL): 3,
        (FUMBLE, CRITICAL): 5,
    }
    for (low, high), price in prices.items():
        assert chip_cost(low, high) == chip_cost(high, low) == price


def test_staying_put_costs_nothing():
    assert [chip_cost(outcome, outcome) for outcome in Outcome] == [0] * 4


def test_each_other_outcome_is_offered_best_first_at_the_price_that_is_charged():
    assert list(offers(FAILURE).items()) == [(CRITICAL, 3), (SUCCESS, 1), (FUMBLE, 2)]
    for was, now in permutations(Outcome, 2):
        assert offers(was)[now] == chip_cost(was, now)


def test_on_3d6_the_last_step_crossed_sets_the_margin():
    ladder = [FUMBLE, FAILURE, SUCCESS, CRITICAL]
    for level, (start, end) in product(LEVELS, permutations(range(4), 2)):
        margins = {
            (FUMBLE, FAILURE): -max(18 - level, 1),
            (FAILURE, FUMBLE): -max(18 - level, 1),
            (FAILURE, SUCCESS): max(level - 10, 1),
            (SUCCESS, FAILURE): -max(10 - level, 1),
            (SUCCESS, CRITICAL): max(level - 3, 1),
            (CRITICAL, SUCCESS): max(level - 3, 1),
        }
        was, now, last = ladder[start], ladder[end], ladder[end - 1 if start < end else end + 1]
        assert THREE_D6.bought(level, was, now) == Result(now, margins[last, now])


def test_on_a_d20_a_bought_success_has_half_the_level_kept_within_1_to_19():
    results = {-5: 1, 0: 1, 1: 1, 3: 1, 4: 2, 15: 7, 20: 10, 37: 18, 39: 19, 40: 19, 45: 19}
    for dice, was, level in product(D20_STYLES, (FUMBLE, FAILURE, CRITICAL), results):
        assert style_named(dice).bought(level, was, SUCCESS) == Result(SUCCESS, results[level])


def test_on_a_d20_a_bought_critical_is_20_and_a_bought_failure_has_no_result():
    for dice, (now, rank) in product(D20_STYLES, {CRITICAL: 20, FAILURE: 0, FUMBLE: 0}.items()):
        assert style_named(dice).bought(12, SUCCESS, now) == Result(now, rank)


def test_a_fumble_bought_up_to_a_success_costs_3_with_a_star_and_a_slash():
    sheet = sheet_of(GURPS)
    assert chip_cost(FUMBLE, SUCCESS) == 3
    assert Marks().earned(sheet, "Sword", FUMBLE) == ("Sword", Mark.STAR)
    assert Marks().earned(sheet, "Love (Family)", SUCCESS) == ("Love (Family)", Mark.SLASH)
