import pytest

from campaign.operations.entries import undo
from characters.models import Stat
from characters.operations.awards import award
from characters.operations.people import edit_character, make_character
from rolls.operations.chips import spend_chips
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import Table, browser_of, marks, now, score, words


def test_undoing_a_fumble_brings_back_the_earlier_mark(gurps):
    gurps.roll(gurps.cadoc, "DX", 1, 1, 1)
    undo(gurps.gm, gurps.roll(gurps.cadoc, "DX", 6, 6, 6))
    assert marks(gurps.cadoc) == {"DX": Mark.CROSS}


def test_an_undone_roll_stays_in_the_log_with_who_and_why(gurps):
    entry, page = gurps.roll(gurps.cadoc, "DX"), browser_of(gurps.player)
    assert "Undone" not in words(page.get(gurps.url("log")))
    undo(gurps.gm, entry, "Wrong knight")
    log = words(page.get(gurps.url("log")))
    assert "DX 12" in log
    assert "Undone: Wrong knight (Gwen of Salisbury)" in log


def test_a_roll_takes_its_spend_with_it_and_refunds_it_once(gurps):
    entry = gurps.roll(gurps.cadoc, "DX", 6, 6, 6)
    spend = spend_chips(gurps.player, entry, Outcome.SUCCESS, "Honor")
    undo(gurps.gm, entry)
    for again in (entry, spend):
        with pytest.raises(Refusal, match="has been undone"):
            undo(gurps.gm, again)
    assert (now(gurps.cadoc).chips, marks(gurps.cadoc)) == (5, {})


def test_chips_that_have_been_spent_cannot_be_taken_back(gurps):
    grant = award(gurps.gm, [gurps.cadoc, gurps.elen], "chips", 2)
    entry = gurps.roll(gurps.cadoc, "DX", 6, 6, 6)
    spend_chips(gurps.player, entry, Outcome.CRITICAL, "Honor")
    spend = spend_chips(
        gurps.player, gurps.roll(gurps.cadoc, "DX", 5, 5, 5), Outcome.SUCCESS, "Honor"
    )
    with pytest.raises(Refusal, match=f"First undo #{spend.number}"):
        undo(gurps.gm, grant)
    assert now(gurps.elen).chips == 7


def test_undoing_an_edit_of_glory_and_chips_keeps_what_came_since(gurps):
    edit = edit_character(gurps.gm, gurps.cadoc, details={"glory": (1000, 3500), "chips": (5, 1)})
    award(gurps.gm, [gurps.cadoc], "glory", 1000)
    undo(gurps.gm, edit)
    assert (now(gurps.cadoc).glory, now(gurps.cadoc).chips) == (2000, 5)
    gurps.pass_winter()
    assert now(gurps.cadoc).chips == 7


def test_edits_of_a_pair_are_undone_latest_first_and_both_sides_follow(fifth):
    fifth.set_scores(fifth.cadoc, {"Valorous": 22})
    first = fifth.latest()
    fifth.set_scores(fifth.cadoc, {"Cowardly": 8})
    second = fifth.latest()
    with pytest.raises(Refusal, match=f"First undo #{second.number}"):
        undo(fifth.gm, first)
    for entry, pair in [(second, [22, 0]), (first, [15, 5])]:
        undo(fifth.gm, entry)
        assert [score(fifth.cadoc, side) for side in ("Valorous", "Cowardly")] == pair


def test_a_knight_is_unmade_only_after_their_rolls(gurps):
    joined = make_character(gurps.gm, "Sir Oops")
    knight = gurps.made(joined)
    entry = gurps.roll(knight, "DX")
    with pytest.raises(Refusal, match=f"First undo #{entry.number}"):
        undo(gurps.gm, joined)
    undo(gurps.gm, entry)
    undo(gurps.gm, joined)
    assert browser_of(gurps.gm).get(knight.get_absolute_url()).status_code == 404


def test_housekeeping_is_not_undone(gurps):
    with pytest.raises(Refusal, match="can't be undone"):
        undo(gurps.gm, gurps.campaign.entries.get(number=1))


def test_the_audit_names_a_score_changed_behind_the_journals_back(db):
    table = Table("fifth")
    Stat.objects.filter(character=table.cadoc, name="Sword").update(value=19)
    (fault,) = table.faults()
    assert "has value 19, but its history gives 10" in fault
