import pytest

from campaign.operations.campaigns import change_settings
from campaign.operations.entries import undo
from characters.operations.people import edit_character
from rolls.hauls import hauls_of
from rolls.operations.adventures import change_adventure, close_adventure, reopen_adventure
from rolls.operations.calls import request_rolls, withdraw
from rolls.queries import open_summonses
from rulebook.checks import Mark
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, now, score, words


@pytest.fixture
def settling(gurps):
    change_settings(gurps.gm, "Salisbury", {"settle_each_adventure": True})
    return gurps


def earn_69_glory(table):
    table.set_scores(table.cadoc, {"Sword": 14, "Courtesy": 11})
    for stat, face in [("Sword", 1), ("Courtesy", 3), ("Valorous", 6)]:
        table.roll(table.cadoc, stat, face, face, face)


def test_a_roll_goes_to_its_knights_adventure_or_else_under_the_year(gurps):
    assert gurps.roll(gurps.cadoc, "DX").adventure is None
    north, south = gurps.adventure("North", [gurps.cadoc]), gurps.adventure("South", [gurps.elen])
    assert gurps.roll(gurps.cadoc, "DX").adventure == north
    assert gurps.roll(gurps.elen, "DX", adventure=north.pk).adventure == south


def test_the_log_shows_what_the_marks_are_worth_so_far(gurps):
    adventure = gurps.adventure(party=[gurps.cadoc])
    earn_69_glory(gurps)
    (haul,) = hauls_of(adventure, gurps.campaign.rules)
    assert (haul.checks, haul.worth) == ((("Courtesy", "/"), ("Sword", "X"), ("Valorous", "✳")), 69)
    closing = browser_of(gurps.gm).get(gurps.url("close_adventure", adventure.pk))
    assert "worth 69: aim at 1 to 2 times that" in words(closing)


def test_closing_awards_glory_by_knight_and_leaves_marks_for_winter(gurps):
    adventure = gurps.adventure()
    gurps.roll(gurps.cadoc, "DX", 3, 3, 3)
    request_rolls(gurps.gm, [gurps.elen], ["DX"])
    asked = {"glory": 100, f"glory_{gurps.elen.pk}": 0}
    browser_of(gurps.gm).post(gurps.url("close_adventure", adventure.pk), asked)
    assert (now(gurps.cadoc).glory, now(gurps.elen).glory) == (1100, 1000)
    assert (marks(gurps.cadoc), open_summonses(gurps.id)) == ({"DX": Mark.SLASH}, [])
    with pytest.raises(Refusal, match="is closed"):
        close_adventure(gurps.gm, adventure, {gurps.cadoc.pk: 100})


def test_marks_settled_at_the_close_come_back_on_reopening(settling):
    knight = settling.cadoc
    settling.roll(knight, "DX", 3, 3, 3)
    adventure = settling.adventure()
    earn_69_glory(settling)
    held = marks(knight)
    close_adventure(settling.gm, adventure, {knight.pk: 100})
    assert (now(knight).glory, marks(knight)) == (1169, {"DX": Mark.SLASH})
    assert (score(knight, "Valorous"), score(knight, "Cowardly")) == (14, 6)
    reopen_adventure(settling.gm, adventure)
    assert (now(knight).glory, marks(knight), score(knight, "Cowardly")) == (1000, held, 5)


def test_a_knight_who_retires_on_the_way_is_paid_for_their_marks(settling):
    adventure = settling.adventure()
    earn_69_glory(settling)
    edit_character(settling.gm, settling.cadoc, details={"retired": (False, True)})
    close_adventure(settling.gm, adventure, {})
    assert (now(settling.cadoc).glory, marks(settling.cadoc)) == (1069, {})


def test_ticks_always_wait_for_winter(fifth):
    change_settings(fifth.gm, "Salisbury", {"settle_each_adventure": True})
    adventure = fifth.adventure()
    fifth.roll(fifth.cadoc, "Sword", 10)
    close_adventure(fifth.gm, adventure, {})
    assert list(marks(fifth.cadoc)) == ["Sword"]


def test_a_closed_adventure_is_reopened_before_its_rolls_are_undone(settling):
    adventure = settling.adventure()
    entry = settling.roll(settling.cadoc, "DX", 6, 6, 6)
    close_adventure(settling.gm, adventure, {})
    with pytest.raises(Refusal, match="The GM can reopen it"):
        undo(settling.gm, entry)
    reopen_adventure(settling.gm, adventure)
    undo(settling.gm, entry)
    close_adventure(settling.gm, adventure, {})
    assert (now(settling.cadoc).glory, score(settling.cadoc, "DX")) == (1000, 12)


def test_an_adventure_of_a_past_year_stays_closed(gurps):
    adventure = gurps.adventure()
    close_adventure(gurps.gm, adventure, {})
    gurps.pass_winter()
    with pytest.raises(Refusal, match="Winter has come to 485"):
        reopen_adventure(gurps.gm, adventure)


def test_reopening_asks_again_what_closing_withdrew(fifth):
    quest = fifth.adventure()
    dropped, waiting = (request_rolls(fifth.gm, [fifth.cadoc], [s]) for s in ("Sword", "Lance"))
    withdraw(fifth.gm, dropped)
    close_adventure(fifth.gm, quest, {})
    reopen_adventure(fifth.gm, quest)
    assert [each.line.entry for each in open_summonses(fifth.id)] == [waiting]


def test_a_renamed_adventures_opening_can_be_undone(fifth):
    quest, opening = fifth.adventure(), fifth.latest()
    change_adventure(fifth.gm, quest, "The Black Boar", [fifth.cadoc])
    undo(fifth.gm, opening)
    assert not now(quest).present
