import pytest

from campaign.operations.entries import undo
from characters.operations.checks import set_check
from rulebook.checks import Mark
from rulebook.refusal import Refusal
from tests.cast import marks


@pytest.mark.parametrize("mark", [None, Mark.SLASH, Mark.STAR])
def test_the_gm_sets_any_check_by_hand_and_can_undo_it(gurps, mark):
    gurps.roll(gurps.cadoc, "Sword", 1, 1, 1)
    entry = set_check(gurps.gm, gurps.cadoc, "Sword", mark)
    assert marks(gurps.cadoc).get("Sword") == mark
    undo(gurps.gm, entry)
    assert marks(gurps.cadoc) == {"Sword": Mark.CROSS}


def test_each_side_of_a_pair_has_its_own(gurps):
    set_check(gurps.gm, gurps.cadoc, "Valorous", Mark.STAR)
    set_check(gurps.gm, gurps.cadoc, "Cowardly", Mark.SLASH)
    assert marks(gurps.cadoc) == {"Valorous": Mark.STAR, "Cowardly": Mark.SLASH}


def test_an_attribute_is_never_ticked(fifth):
    before = fifth.latest()
    with pytest.raises(Refusal, match="can't be checked"):
        set_check(fifth.gm, fifth.cadoc, "DEX", Mark.SLASH)
    assert fifth.latest() == before
