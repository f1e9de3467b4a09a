"""Requests, group rolls, contests, passive rolls and reactions."""

from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied

from campaign.journal.threads import line_of
from campaign.operations.entries import undo
from campaign.operations.seats import choose_style
from campaign.typed_dice import TypedDice
from characters.operations.people import edit_character
from rolls.facts.calls import Asked, Meeting
from rolls.operations.calls import answer_call, request_rolls, roll_passive, start_contest, withdraw
from rolls.operations.chips import spend_chips
from rolls.operations.reactions import roll_reaction
from rolls.queries import open_summonses
from rolls.threads import Summons
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, now, words


def awaited(entry):
    return [asked.who for asked in Summons(line_of(entry)).waiting.values()]


def verdict(entry):
    return Summons(line_of(entry)).verdict


def side(character, stat):
    return Asked(
        who=character.name, character=character.pk, is_knight=character.is_knight, stats=(stat,)
    )


def contest(table, stat, *faces):
    entry = start_contest(table.gm, side(table.cadoc, stat), side(table.elen, stat))
    table.dice.load(*faces)
    answer_call(table.player, entry, 0, stat)
    answer_call(table.other, entry, 1, stat)
    return entry


def test_a_request_waits_for_each_knight_and_the_gm_can_roll_for_one(fifth):
    entry = request_rolls(fifth.gm, [fifth.cadoc, fifth.elen], ["Sword", "Spear"], -2, "The ford")
    assert answer_call(fifth.player, entry, 0, "Spear").fact.level == 4
    assert awaited(entry) == ["Dame Elen"]
    answer_call(fifth.gm, entry, 1, "Sword")
    assert open_summonses(fifth.id) == []


def test_a_returning_player_finds_the_request_on_their_own_sheet(fifth):
    entry = request_rolls(fifth.gm, [fifth.cadoc], ["Sword"])
    button, sheet = fifth.url("answer_call", entry.number, 0), fifth.cadoc.get_absolute_url()
    assert button in browser_of(fifth.player).get(sheet).text
    assert button not in browser_of(fifth.other).get(sheet).text


def test_a_request_is_answered_once_by_its_knight_with_a_stat_asked_for(fifth):
    entry = request_rolls(fifth.gm, [fifth.cadoc], ["Sword"])
    with pytest.raises(PermissionDenied):
        answer_call(fifth.other, entry, 0, "Sword")
    with pytest.raises(Refusal, match="calls for Sword"):
        answer_call(fifth.player, entry, 0, "Lance")
    answer_call(fifth.player, entry, 0, "Sword")
    with pytest.raises(Refusal, match="no longer wanted"):
        answer_call(fifth.player, entry, 0, "Sword")


def test_an_undone_answer_is_wanted_again_until_the_gm_stops_waiting(fifth):
    entry = request_rolls(fifth.gm, [fifth.cadoc], ["Sword"])
    undo(fifth.gm, answer_call(fifth.player, entry, 0, "Sword"))
    assert len(open_summonses(fifth.id)) == 1
    withdraw(fifth.gm, entry)
    assert open_summonses(fifth.id) == []


def test_on_3d6_one_knight_rolls_for_the_party_and_gets_the_check(gurps):
    entry = request_rolls(gurps.gm, [gurps.cadoc, gurps.elen], ["Awareness"])
    gurps.dice.load(3, 3, 3)
    answer_call(gurps.other, entry, 1, "Awareness")
    assert (awaited(entry), verdict(entry)) == ([], "For the whole party: success.")
    assert (marks(gurps.cadoc), marks(gurps.elen)) == ({}, {"Awareness": Mark.SLASH})


@pytest.mark.parametrize(
    ("classic", "roll_high", "expected"),
    [
        (7, 16, "Sir Cadoc wins. Dame Elen has a partial success."),
        (6, 16, "A tie."),
        (10, 20, "A tie."),
        (11, 11, "Dame Elen wins."),
        (20, 5, "Both fail, and nobody wins."),
    ],
)
def test_a_contest_compares_results_across_both_styles(fifth, classic, roll_high, expected):
    choose_style(fifth.other, fifth.other.seat, "roll-high")
    assert verdict(contest(fifth, "Sword", classic, roll_high)) == expected


def test_a_contest_shows_its_chances_beforehand(fifth):
    # Level 10 against 0 wins exactly when it succeeds.
    number = Asked(who="The door", stats=("Level",), score=0, is_knight=False)
    assert start_contest(fifth.gm, side(fifth.cadoc, "Sword"), number).fact.chances == (50, 0)


def test_a_spend_after_both_have_rolled_decides_the_contest_again(gurps):
    entry = contest(gurps, "DX", 5, 5, 5, 4, 4, 3)
    assert verdict(entry) == "Dame Elen wins."
    spend = spend_chips(gurps.player, line_of(entry).children[0].entry, Outcome.SUCCESS, "Honor")
    assert (verdict(entry), now(gurps.cadoc).chips) == ("Sir Cadoc wins.", 4)
    undo(gurps.gm, spend)
    assert verdict(entry) == "Dame Elen wins."


def test_an_npc_answers_as_soon_as_the_knight_has(fifth):
    entry = start_contest(fifth.gm, side(fifth.cadoc, "Sword"), side(fifth.npc(), "Sword"))
    with pytest.raises(PermissionDenied):
        answer_call(fifth.player, entry, 1, "Sword")
    fifth.dice.load(15, 4)
    answer_call(fifth.player, entry, 0, "Sword")
    assert verdict(entry) == "Sir Bruce wins."


def test_a_roll_lands_in_the_contest_that_asked_for_it(fifth):
    sides = side(fifth.cadoc, "Sword"), side(fifth.elen, "Sword")
    old, new = start_contest(fifth.gm, *sides), start_contest(fifth.gm, *sides)
    answer_call(fifth.player, old, 0, "Sword")
    answer_call(fifth.other, new, 1, "Sword")
    assert (awaited(old), awaited(new)) == (["Dame Elen"], ["Sir Cadoc"])


@pytest.mark.parametrize(("difficulty", "needed"), [(0, 10), (-2, 12), (-5, 15), (-10, 20)])
def test_a_passive_roll_passes_at_level_10_and_gives_no_check(gurps, difficulty, needed):
    gurps.set_scores(gurps.cadoc, {"Heraldry": needed})
    gurps.set_scores(gurps.elen, {"Heraldry": needed - 1})
    entry = roll_passive(gurps.gm, [gurps.cadoc, gurps.elen], "Heraldry", difficulty)
    assert [knight.passes for knight in entry.fact.knights] == [True, False]
    assert marks(gurps.cadoc) == {}


def test_a_reaction_adds_reputation_and_status(gurps):
    edit_character(gurps.gm, gurps.cadoc, details={"reputation": (0, 2), "status": (0, 1)})
    gurps.dice.load(3, 3, 3)
    entry = roll_reaction(gurps.gm, gurps.cadoc, Meeting(npc="The abbot", modifier=1))
    assert (entry.fact.level, marks(gurps.cadoc)) == (14, {})
    assert "Very good reaction" in words(browser_of(gurps.player).get(entry.get_absolute_url()))


@pytest.mark.parametrize(("face", "level"), [(3, 15), (2, 12), (4, 8), (20, 5)])
def test_an_influence_roll_sways_the_reaction(fifth, face, level):
    entry = request_rolls(fifth.gm, [fifth.cadoc], ["Courtesy"], meeting=Meeting(npc="The abbot"))
    fifth.dice.load(face)
    answer_call(fifth.player, entry, 0, "Courtesy")
    assert fifth.latest().fact.level == level


def test_the_reaction_waits_for_chips_and_then_holds_the_spend(gurps):
    entry = request_rolls(gurps.gm, [gurps.cadoc], ["Courtesy"], meeting=Meeting(npc="The abbot"))
    gurps.dice.load(4, 4, 4)
    influence = answer_call(gurps.player, entry, 0, "Courtesy")
    spend = spend_chips(gurps.player, influence, Outcome.SUCCESS, "Honor")
    reaction = gurps.latest()
    assert reaction.fact.level == 12
    with pytest.raises(Refusal, match=f"First undo #{reaction.number}"):
        undo(gurps.gm, spend)


def test_the_base_difficulty_names_no_modifier(gurps):
    form = words(browser_of(gurps.gm).get(gurps.url("passive")))
    assert "Base: needs 10 Some difficulty: needs 12 (−2)" in form


def test_the_gm_sees_a_reaction_that_waits_and_can_play_it_out(gurps):
    entry = request_rolls(gurps.gm, [gurps.cadoc], ["Courtesy"], meeting=Meeting(npc="The abbot"))
    gurps.dice.load(4, 4, 4)
    influence = answer_call(gurps.player, entry, 0, "Courtesy")
    gm, go_on = browser_of(gurps.gm), gurps.url("go_on", influence.number)
    screen = gm.get(gurps.url("table"))
    assert "The reaction is yet to be rolled." in words(screen)
    assert go_on in screen.text
    gm.post(go_on)
    assert gurps.latest().fact.level == 8
    assert "yet to be rolled" not in words(gm.get(gurps.url("table")))


def test_a_players_own_dice_dont_hold_up_the_gms_reaction_roll(fifth):
    entry = request_rolls(fifth.gm, [fifth.cadoc], ["Courtesy"], meeting=Meeting(npc="The abbot"))
    answer_call(replace(fifth.player, typed=TypedDice("3")), entry, 0, "Courtesy")
    assert (fifth.latest().fact.level, fifth.latest().fact.typed) == (15, False)
