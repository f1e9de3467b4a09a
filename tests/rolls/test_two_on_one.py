"""Whatever order the taps come in, a fight comes out as the rules say."""

import pytest

from campaign.journal.cards import newest
from campaign.models import Audience
from campaign.operations.entries import undo
from characters.operations.fates import record_death
from rolls.operations.wounds import give_wound
from rulebook.fights.reckoning import Rulings, wound_key
from rulebook.fights.rounds import RULED
from rulebook.refusal import Refusal
from tests.campaign.test_two_editors import Editor, Inputs
from tests.cast import browser_of, now, words
from tests.rolls.fighting import CADOC, Fray, exchange, hurts, levels, says

ELEN, BRUCE = 1, 2
CUT = (1, 19, 3, 3, 3, 4)
"""The knight wins, for 13: a wound of 3 through mail, and no knockdown."""
HEAVY = (1, 19, 4, 4, 4, 4)
"""A wound of 6, and a roll to stay up."""


def bruce_with(table, left, **muster):
    """Sir Bruce has 28 hit points, Unconscious 7, and Knockdown and Major wound 14."""
    bruce = table.npc()
    table.set_scores(bruce, {"SIZ": 14, "CON": 14})
    if left < 28:
        give_wound(table.gm, bruce, 28 - left, "A boar")
    return Fray(table, "", knights=[table.cadoc, table.elen], foes=[bruce], **muster)


def test_the_first_of_two_wounds_that_fell_a_foe_is_undone_only_after_the_second(fifth):
    fray = bruce_with(fifth, 12)
    first, second = fray.round(*CUT), fray.round(*CUT, place=ELEN)
    assert fray[BRUCE].out
    with pytest.raises(Refusal, match="First undo"):
        undo(fifth.gm, first)
    undo(fifth.gm, second)
    undo(fifth.gm, first)
    assert (fray[BRUCE].is_up, hurts(fray[BRUCE].character)) == (True, [16])


def test_a_wound_that_felled_nobody_is_undone_on_its_own(fifth):
    fray = bruce_with(fifth, 28)
    first, _ = fray.round(*CUT), fray.round(*CUT, place=ELEN)
    undo(fifth.gm, first)
    assert hurts(fray[BRUCE].character) == [3]


def test_the_gm_sees_a_round_that_now_comes_out_differently_before_it_is_applied(fifth):
    fray = bruce_with(fifth, 12)
    first, second = fray.strike(*CUT), fray.strike(*CUT, place=ELEN)
    fray.apply(first)
    page, url = browser_of(fifth.gm, htmx=True), fifth.url("apply_round", second.number)
    shown = words(page.post(url))
    assert (fray[BRUCE].is_up, hurts(fray[BRUCE].character)) == (True, [16, 3])
    assert ("worked out again" in shown, "Sir Bruce falls unconscious" in shown) == (True, True)
    page.post(url)
    assert (fray[BRUCE].is_up, hurts(fray[BRUCE].character)) == (False, [16, 3, 3])


def test_the_gms_changes_to_a_round_outlast_its_being_worked_out_again(fifth):
    fray = bruce_with(fifth, 12)
    first, second = fray.strike(*CUT), fray.strike(*CUT, place=ELEN)
    page, url = browser_of(fifth.gm, htmx=True), fifth.url("amend_round", second.number)
    typed = Inputs(page.get(url)).values | {wound_key(ELEN, RULED): 2}
    fray.apply(first)
    shown = page.post(url, typed)
    assert "Your changes are kept" in words(shown)
    assert (fray[BRUCE].is_up, hurts(fifth.elen)) == (True, [])
    page.post(url, Inputs(shown).values)
    assert (fray[BRUCE].is_up, hurts(fifth.elen)) == (False, [2])


def test_a_round_whose_result_is_the_same_is_applied_at_the_first_tap(fifth):
    fray = bruce_with(fifth, 28)
    first, second = fray.strike(*CUT), fray.strike(*CUT, place=ELEN)
    fray.apply(first)
    fray.apply(second)
    assert hurts(fray[BRUCE].character) == [3, 3]
    assert "leaving 22 of 28" in exchange(second).worked.consequences[-1].working


def test_a_fall_changes_nobodys_modifiers_until_the_next_round(fifth):
    fray = bruce_with(fifth, 28, mounted=True)
    fray.round(*HEAVY, 19, 1)
    assert not fray[BRUCE].mounted
    assert "Strike Sword 10" in words(browser_of(fifth.other).get(fray.url()))
    assert levels(fray.round(19, 19, place=ELEN)) == [("Sword", 10)]
    # Now +5 for the height, and +5 against one who is getting up.
    assert levels(fray.strike(19, 19, place=ELEN)) == [("Sword", 20)]


def test_a_rider_is_unhorsed_once_however_many_hit_him(fifth):
    fray = bruce_with(fifth, 28, mounted=True)
    first, second = fray.strike(*HEAVY, 19, 1), fray.strike(*HEAVY, 19, 1, place=ELEN)
    fray.apply(first)
    fray.apply(second)
    assert "Sir Bruce is unhorsed" not in says(second)
    fray.apply(second)
    assert hurts(fray[BRUCE].character) == [6, 1, 6]


def test_a_stat_loss_that_leaves_someone_below_unconscious_takes_them_out(fifth):
    fray = bruce_with(fifth, 21)
    # A major wound of 14 leaves 7. He stays conscious, and loses a point of CON: 6 of 27.
    struck = fray.round(1, 19, 6, 6, 6, 6, 1, 4, 1)
    assert not fray[BRUCE].is_up
    undo(fifth.gm, struck)
    assert fray[BRUCE].is_up


def test_whoever_the_gm_keeps_conscious_stays_in(fifth):
    fray = bruce_with(fifth, 8)
    fray.apply(fray.strike(*CUT), rulings=Rulings(waived=frozenset({f"out:{BRUCE}:"})))
    Editor(fifth, fifth.url("edit", fray[BRUCE].character_id)).save({"score:Sword": 12})
    assert fray[BRUCE].is_up


def test_an_edit_that_leaves_someone_below_unconscious_takes_them_out(fifth):
    fray = bruce_with(fifth, 7)
    Editor(fifth, fifth.url("edit", fray[BRUCE].character_id)).save({"score:CON": 13})
    assert not fray[BRUCE].is_up
    undo(fifth.gm, fifth.campaign.entries.filter(kind="edit").latest("number"))
    assert fray[BRUCE].is_up


def test_a_fatal_round_is_undone_only_after_the_death(fifth):
    fray = Fray(fifth)
    struck = fray.strike(19, 19)
    fray.apply(struck, rulings=Rulings({wound_key(CADOC, RULED): 40}))
    death = record_death(fifth.gm, fifth.cadoc, 485)
    with pytest.raises(Refusal, match=r"First undo #\d+ \(Sir Cadoc dies in 485"):
        undo(fifth.gm, struck)
    undo(fifth.gm, death)
    undo(fifth.gm, struck)
    assert (now(fifth.cadoc).died, fray[CADOC].is_up) == (None, True)


def test_a_fight_is_one_card_however_many_foes_are_made_for_it(fifth):
    before = fifth.latest().number
    fray = Fray(fifth, copies=3)
    cards = newest(fifth.id, Audience.GMS, fifth.latest().number + 1)
    assert [root for root, _ in cards if root > before] == [fray.entry.number]


def test_a_knight_on_the_foes_side_has_a_stance_on_their_sheet(fifth):
    fray = Fray(fifth, template="", foes=[fifth.elen])
    sheet, stance = fifth.url("sheet", fifth.elen.pk), fray.url("stance", 1)
    assert stance in browser_of(fifth.other).get(sheet).text
    assert stance not in browser_of(fifth.player).get(sheet).text


def test_the_gm_is_told_of_a_waiting_round_before_ending_the_fight(fifth):
    fray = Fray(fifth, copies=3)
    assert fray.strike().fact.headline().endswith("Bandit 1, Bandit 2 and Bandit 3")
    ending = browser_of(fifth.gm).get(fray.url("end_fight"))
    assert ending.status_code == 200
    assert "First apply or undo the round of Sir Cadoc." in words(ending)
