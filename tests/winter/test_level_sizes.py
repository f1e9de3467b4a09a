"""A GM changes the Glory that a level takes, in the middle of a campaign."""

import pytest

from campaign.operations.house_rules import change_house_rule, reset_house_rule
from characters.operations.awards import award
from characters.operations.people import make_character
from tests.cast import browser_of, now, words
from winter.operations import close_winter, reopen_winter

SIZE = "glory.each_level"


def a_year_of(table, glory):
    award(table.gm, [table.cadoc], "glory", glory)
    table.pass_winter()
    knight = now(table.cadoc)
    return knight.rewarded, knight.chips


@pytest.mark.parametrize(
    ("size", "to_go", "rewarded", "chips"),
    [(500, "400", (7, 5000), 9 + 3 + 2 + 2 + 3), (2000, "1,900", (4, 5000), 9 + 3)],
)
def test_no_glory_is_rewarded_twice_and_none_is_passed_over(gurps, size, to_go, rewarded, chips):
    assert a_year_of(gurps, 2100) == ((3, 3000), 9)
    change_house_rule(gurps.gm, SIZE, size)
    ledger = browser_of(gurps.player).get(gurps.url("glory", gurps.cadoc.pk))
    assert f"{to_go} more to the next Glory Level" in words(ledger)
    assert a_year_of(gurps, 100) == ((3, 3000), 9)
    assert a_year_of(gurps, 1800) == (rewarded, chips)
    reset_house_rule(gurps.gm, SIZE)
    assert a_year_of(gurps, 999) == (rewarded, chips)
    assert a_year_of(gurps, 1) == ((rewarded[0] + 1, 6000), chips + 2)


def test_a_reopened_winter_is_paid_once_at_the_size_now_in_force(gurps):
    assert a_year_of(gurps, 1000) == ((2, 2000), 7)
    change_house_rule(gurps.gm, SIZE, 2000)
    reopen_winter(gurps.gm, 485)
    close_winter(gurps.gm, 485)
    assert (now(gurps.cadoc).rewarded, now(gurps.cadoc).chips) == ((1, 1000), 5)


def test_a_knight_who_joins_with_a_past_is_owed_nothing(gurps):
    change_house_rule(gurps.gm, SIZE, 500)
    knight = gurps.made(make_character(gurps.gm, "Sir Bors", glory=4700))
    gurps.pass_winter()
    assert (now(knight).rewarded, now(knight).chips) == ((8, 4500), 5)
