"""Chips move a roll from a request, a contest or a fight just as one from the sheet."""

import pytest
from django.core.exceptions import PermissionDenied

from rolls.operations.calls import answer_call, request_rolls, start_contest
from rolls.operations.chips import spend_chips
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import marks, now
from tests.rolls.fighting import Fray, exchange
from tests.rolls.test_calls import side


def requested(table):
    call = request_rolls(table.gm, [table.cadoc], ["Sword"])
    return answer_call(table.player, call, 0, "Sword")


def contested(table):
    call = start_contest(table.gm, side(table.cadoc, "Sword"), side(table.elen, "Sword"))
    return answer_call(table.player, call, 0, "Sword")


def fought(table):
    return exchange(Fray(table).strike(6, 6, 6, by=table.player)).rolls[0].line.entry


@pytest.mark.parametrize("roll", [requested, contested, fought])
def test_the_price_the_checks_and_the_limits_are_the_sheets(gurps, roll):
    gurps.dice.load(6, 6, 6)
    fumble = roll(gurps)
    with pytest.raises(PermissionDenied):
        spend_chips(gurps.other, fumble, Outcome.SUCCESS, "Honor")
    spend_chips(gurps.player, fumble, Outcome.SUCCESS, "Honor")
    with pytest.raises(Refusal):
        spend_chips(gurps.player, fumble, Outcome.CRITICAL, "Honor")
    assert now(gurps.cadoc).chips == 5 - 3
    assert marks(gurps.cadoc) == {"Sword": Mark.STAR, "Honor": Mark.SLASH}
