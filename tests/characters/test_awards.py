import pytest

from characters.operations.awards import award
from rulebook.refusal import Refusal
from tests.cast import now


def test_chips_go_to_one_knight_or_to_all(gurps):
    award(gurps.gm, [gurps.cadoc], "chips", 1)
    entry = award(gurps.gm, [gurps.cadoc, gurps.elen], "chips", 2, "Fine play")
    assert (now(gurps.cadoc).chips, now(gurps.elen).chips) == (8, 7)
    assert entry.fact.headline() == "2 chips to Sir Cadoc, Dame Elen: Fine play"


def test_if_one_knight_cannot_pay_nobody_does(gurps):
    award(gurps.gm, [gurps.cadoc], "chips", 1)
    with pytest.raises(Refusal, match="Dame Elen has only 5"):
        award(gurps.gm, [gurps.cadoc, gurps.elen], "chips", -6)
    assert now(gurps.cadoc).chips == 6


def test_a_glory_level_gives_its_chips_in_winter_and_not_before(gurps):
    award(gurps.gm, [gurps.cadoc], "glory", 1000)
    assert now(gurps.cadoc).chips == 5
    gurps.pass_winter()
    assert now(gurps.cadoc).chips == 7
