"""Rolls from the sheet."""

from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied

from campaign.journal.threads import line_of
from campaign.operations.campaigns import change_settings
from campaign.operations.seats import choose_style
from campaign.typed_dice import TypedDice
from characters.operations.stats import add_stat
from rolls.operations.results import award_glory_from, check_from, flag, note, remove_check_from
from rolls.operations.rolling import invoke, roll, throw_dice
from rolls.operations.sequels import go_on
from rolls.threads import Roll
from rulebook.checks import Mark
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.sheet import Kind
from tests.cast import browser_of, marks, now, words
from tests.winter.snow import child_of


@pytest.mark.parametrize(
    ("score", "modifier", "face", "outcome", "result"),
    [
        (23, -5, 18, "critical", 20),
        (23, -5, 19, "failure", 0),
        (23, -5, 20, "fumble", 0),
        (18, 10, 11, "success", 19),
        (18, 10, 12, "critical", 20),
        (0, 0, 1, "failure", 0),
        (39, 0, 1, "critical", 20),
    ],
)
def test_a_roll_is_judged_at_score_plus_modifier(fifth, score, modifier, face, outcome, result):
    fifth.set_scores(fifth.cadoc, {"Sword": score})
    fact = fifth.roll(fifth.cadoc, "Sword", face, modifier=modifier).fact
    assert (fact.level, fact.outcome, fact.rank) == (score + modifier, outcome, result)


@pytest.mark.parametrize(("faces", "outcome"), [((6, 6, 5), "failure"), ((6, 6, 6), "fumble")])
def test_17_and_18_miss_even_at_level_22(gurps, faces, outcome):
    assert gurps.roll(gurps.cadoc, "DX", *faces, modifier=10).fact.outcome == outcome


def test_a_knight_rolls_in_their_players_style_whoever_taps(fifth):
    choose_style(fifth.player, fifth.player.seat, "roll-high")
    assert fifth.roll(fifth.cadoc, "Sword", 20).fact.outcome == "critical"
    assert fifth.roll(fifth.elen, "Sword", 20).fact.outcome == "fumble"


def test_a_modifier_is_named_in_the_log(fifth):
    fifth.roll(fifth.cadoc, "Sword", 3, modifier=-5)
    assert "Sword 5 (10, modifier −5)" in words(browser_of(fifth.other).get(fifth.url("log")))


def test_a_lower_mark_never_replaces_a_higher_one(gurps):
    shown = []
    for faces in [(3, 3, 3), (1, 1, 1), (5, 5, 5), (6, 6, 6), (1, 1, 1)]:
        gurps.roll(gurps.cadoc, "DX", *faces)
        shown.append(marks(gurps.cadoc)["DX"])
    assert shown == [Mark.SLASH, Mark.CROSS, Mark.CROSS, Mark.STAR, Mark.STAR]


def test_practice_and_npcs_earn_no_check(gurps):
    npc = gurps.npc()
    gurps.roll(gurps.cadoc, "DX", 1, 1, 1, practice=True)
    assert gurps.roll(npc, "DX", 1, 1, 1).fact.outcome == "critical"
    assert marks(gurps.cadoc) == marks(npc) == {}


def test_a_critical_ticks_a_skill_but_never_an_attribute(fifth):
    fifth.roll(fifth.cadoc, "Sword", 10)
    fifth.roll(fifth.cadoc, "Lance", 9)
    fifth.roll(fifth.cadoc, "DEX", 12)
    assert list(marks(fifth.cadoc)) == ["Sword"]


def test_where_every_success_ticks_a_critical_does_too(fifth):
    change_settings(fifth.gm, "Salisbury", {"ticks": "successes"})
    for stat, face in [("Sword", 10), ("Lance", 9), ("Battle", 11)]:
        fifth.roll(fifth.cadoc, stat, face)
    assert set(marks(fifth.cadoc)) == {"Sword", "Lance"}


def test_the_gm_ticks_a_success_from_its_card_once(fifth):
    entry = fifth.roll(fifth.cadoc, "Sword", 9)
    check_from(fifth.gm, entry)
    assert list(marks(fifth.cadoc)) == ["Sword"]
    with pytest.raises(Refusal, match="no check left"):
        check_from(fifth.gm, entry)


def test_the_gms_tick_for_a_fumbled_trait_goes_to_the_side_acted_on(fifth):
    change_settings(fifth.gm, "Salisbury", {"ticks": "none"})
    check_from(fifth.gm, fifth.roll(fifth.cadoc, "Valorous", 20))
    assert list(marks(fifth.cadoc)) == ["Cowardly"]


def test_removing_one_rolls_check_leaves_the_others(gurps):
    gurps.roll(gurps.cadoc, "DX", 3, 3, 3)
    remove_check_from(gurps.gm, gurps.roll(gurps.cadoc, "DX", 6, 6, 6))
    assert marks(gurps.cadoc) == {"DX": Mark.SLASH}


def test_a_failed_trait_rolls_its_opposite_with_the_modifier_flipped(fifth):
    entry = fifth.roll(fifth.cadoc, "Valorous", 19, 2, modifier=2)
    (opposite,) = map(Roll, line_of(entry).children)
    assert (opposite.fact.level, opposite.conduct) == (3, "Acts on Cowardly.")


def test_two_failed_sides_leave_a_free_choice(fifth):
    (opposite,) = line_of(fifth.roll(fifth.cadoc, "Valorous", 19, 19)).children
    assert Roll(opposite).conduct == "Free to choose."


def test_a_fumbled_trait_ticks_its_opposite(fifth):
    line = line_of(fifth.roll(fifth.cadoc, "Valorous", 20))
    assert (Roll(line).conduct, line.children) == ("Acts on Cowardly.", [])
    assert list(marks(fifth.cadoc)) == ["Cowardly"]


def test_on_3d6_a_trait_is_rolled_like_a_skill(gurps):
    assert not Roll(line_of(gurps.roll(gurps.cadoc, "Just", 5, 5, 5))).sequel
    gurps.roll(gurps.cadoc, "Valorous", 6, 6, 6)
    assert marks(gurps.cadoc) == {"Just": Mark.SLASH, "Valorous": Mark.STAR}


def test_a_directed_trait_modifies_the_trait_that_it_bends(fifth):
    add_stat(fifth.player, fifth.cadoc, Kind.DIRECTED, "Saxons", 5, base="Suspicious")
    fact = fifth.roll(fifth.cadoc, "Suspicious (Saxons)", 15).fact
    assert (fact.stat, fact.level, list(marks(fifth.cadoc))) == ("Suspicious", 15, ["Suspicious"])


def test_a_motive_earns_a_check_only_from_the_gm(gurps):
    entry = invoke(gurps.player, gurps.cadoc, "Honor", "He gave his word")
    assert marks(gurps.cadoc) == {}
    check_from(gurps.gm, entry)
    assert marks(gurps.cadoc) == {"Honor": Mark.SLASH}
    with pytest.raises(Refusal, match="Only a trait or a passion"):
        invoke(gurps.player, gurps.cadoc, "Sword")


def test_loose_dice_are_totalled(fifth):
    fifth.dice.load(1, 2, 3, 4)
    assert throw_dice(fifth.player, Dice.parse("4d6+2")).fact.total == 12


@pytest.mark.parametrize("typed", ["1 2 3", "123", "1,2,3", " 1+2+3 "])
def test_real_dice_are_typed_in_and_the_log_says_so(gurps, typed):
    page = browser_of(gurps.player, htmx=True)
    answer = page.post(gurps.url("roll", gurps.cadoc.pk), {"stat": "DX", "faces": typed})
    assert gurps.latest().fact.faces == (1, 2, 3)
    assert "own dice" in words(answer)


def test_real_dice_are_asked_for_before_anything_is_logged(gurps):
    before, page = gurps.latest(), browser_of(gurps.player, htmx=True)
    answer = page.post(gurps.url("roll", gurps.cadoc.pk), {"stat": "DX", "own_dice": "on"})
    assert "3d6" in words(answer)
    assert gurps.latest() == before


def test_a_campaign_can_forbid_real_dice(fifth):
    change_settings(fifth.gm, "Salisbury", {"typed_dice": False})
    with pytest.raises(Refusal, match="doesn't allow"):
        roll(replace(fifth.player, typed=TypedDice("10")), fifth.cadoc, "Sword")


def test_with_real_dice_the_opposite_trait_waits_for_its_own_die(fifth):
    entry = roll(replace(fifth.player, typed=TypedDice("19")), fifth.cadoc, "Valorous")
    assert line_of(entry).children == []
    opposite = go_on(replace(fifth.player, typed=TypedDice("5")), entry).fact
    assert (opposite.stat, opposite.outcome) == ("Cowardly", "critical")
    with pytest.raises(Refusal, match="Nothing more follows"):
        go_on(fifth.player, entry)


def test_glory_from_a_roll_is_offered_at_its_result(fifth):
    entry, before = fifth.roll(fifth.cadoc, "Sword", 7), fifth.cadoc.glory
    form = browser_of(fifth.gm).get(fifth.url("glory_from", entry.number)).context["form"]
    assert form["amount"].value() == 7
    award_glory_from(fifth.gm, entry, 7)
    assert now(fifth.cadoc).glory == before + 7


def test_only_the_roller_or_the_gm_tells_the_story_or_flags_a_mis_tap(gurps):
    entry = gurps.roll(gurps.cadoc, "DX", 5, 5, 5)
    note(gurps.player, entry, "Attempted", "Leap the ditch")
    note(gurps.gm, entry, "Success at a cost", "His horse is lamed")
    flag(gurps.player, entry)
    assert [line.entry.kind for line in line_of(entry).children] == ["note", "note", "flag"]
    assert marks(gurps.cadoc) == {"DX": Mark.SLASH}
    with pytest.raises(PermissionDenied):
        note(gurps.other, entry, "How it went", "Badly")


def test_notes_do_not_nest(gurps):
    first = note(gurps.player, gurps.roll(gurps.cadoc, "DX"), "Attempted", "A leap")
    with pytest.raises(Refusal, match="Add the note to the entry"):
        note(gurps.player, first, "Attempted", "Another")


def test_kin_with_no_sheet_are_offered_one_and_no_rolls(fifth):
    child = child_of(fifth, fifth.cadoc)
    page = words(browser_of(fifth.gm).get(child.get_absolute_url()))
    assert f"Give {child} a sheet" in page
    assert [
        each for each in ("Practice", "Invoke a motive", "Seek inspiration") if each in page
    ] == []
