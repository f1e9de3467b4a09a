"""A roll that was asked for is moved by chips just as one from the sheet is."""

import pytest
from django.core.exceptions import PermissionDenied

from rolls.operations.calls import answer_call, request_rolls, start_contest
from rolls.operations.chips import spend_chips
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import marks, now
from tests.rolls.test_calls import side


def requested(table):
    return request_rolls(table.gm, [table.cadoc], ["Sword"])


def contested(table):
    return start_contest(table.gm, side(table.cadoc, "Sword"), side(table.elen, "Sword"))


@pytest.mark.parametrize("ask", [requested, contested])
def test_the_price_the_checks_and_the_limits_are_the_sheets(gurps, ask):
    call = ask(gurps)
    gurps.dice.load(6, 6, 6)
    fumble = answer_call(gurps.player, call, 0, "Sword")
    with pytest.raises(PermissionDenied):
        spend_chips(gurps.other, fumble, Outcome.SUCCESS, "Honor")
    spend_chips(gurps.player, fumble, Outcome.SUCCESS, "Honor")
    with pytest.raises(Refusal):
        spend_chips(gurps.player, fumble, Outcome.CRITICAL, "Honor")
    assert now(gurps.cadoc).chips == 5 - 3
    assert marks(gurps.cadoc) == {"Sword": Mark.STAR, "Honor": Mark.SLASH}
