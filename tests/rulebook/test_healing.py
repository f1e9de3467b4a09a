"""First Aid, rest and chirurgery."""

from dataclasses import replace

import pytest

from rulebook.fights.fighting import FIFTH_FIGHTING, SIXTH_FIGHTING
from rulebook.fights.healing import Dose, Hurt
from tests.rulebook.table import CRITICAL, FAILURE, FUMBLE, SUCCESS, no_dice


@pytest.mark.parametrize(
    ("edition", "wound", "after"),
    [
        (FIFTH_FIGHTING, 9, [4, 7, 9, 11]),
        (SIXTH_FIGHTING, 9, [1, 5, 9, 11]),
        (SIXTH_FIGHTING, 3, [0, 0, 3, 5]),
    ],
)
def test_first_aid_heals_no_more_than_its_wound(edition, wound, after):
    healing, outcomes = edition.healing, (CRITICAL, SUCCESS, FAILURE, FUMBLE)
    assert [
        healing.first_aid(each, wound, 4, lambda d: 2 + d.bonus)[0] for each in outcomes
    ] == after


def test_first_aid_shows_its_arithmetic():
    told = SIXTH_FIGHTING.healing.first_aid(CRITICAL, 9, 4, no_dice)[1]
    assert told == "First Aid heals 8 (2 × healing rate 4): 9 − 8 = 1"


def test_first_aid_says_so_where_a_house_has_it_heal_nothing():
    assert replace(FIFTH_FIGHTING.healing, success=Dose()).first_aid(SUCCESS, 9, 4, no_dice) == (
        9,
        "First Aid heals 0 (the rules give nothing): 9 − 0 = 9",
    )


def rest(wounds, weeks, tended=no_dice):
    rules = {"tended": tended, "throw": lambda dice: 4, "dying": lambda points: points >= 29}
    return list(FIFTH_FIGHTING.healing.rest(wounds, weeks, 3, **rules).wounds)


def test_a_week_heals_the_rate_oldest_wound_first():
    assert rest([Hurt(4), Hurt(5)], 1) == [Hurt(1), Hurt(5)]
    assert rest([Hurt(4), Hurt(5)], 2) == [Hurt(0), Hurt(3)]
    assert rest([Hurt(4), Hurt(5)], 9) == [Hurt(0), Hurt(0)]


def test_rest_tells_of_no_more_healing_than_there_was_to_do():
    rules = dict.fromkeys(("tended", "throw", "dying"), no_dice)
    recovery = FIFTH_FIGHTING.healing.rest([Hurt(4)], 9, 3, **rules)
    assert recovery.account == ("9 weeks at 3 a week: 4 healed.",)


def test_a_week_without_chirurgery_costs_a_die_instead():
    wounds = [Hurt(2), Hurt(14, needs_chirurgery=True)]
    assert rest(wounds, 2, lambda: False) == [Hurt(2), Hurt(22, needs_chirurgery=True)]
    assert rest(wounds, 3, iter([False, True]).__next__) == [Hurt(0), Hurt(14)]
    assert rest(wounds, 50, lambda: False)[1].points == 30
