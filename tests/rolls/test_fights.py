"""A new d20 knight has Sword 10, 4d6, mail 10, a shield, SIZ 12, CON 15 and 27 hit points.

A bandit has Axe 9, 4d6, leather 4, SIZ 11, CON 11 and 22 hit points.
"""

from dataclasses import replace

import pytest
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.operations.entries import undo
from campaign.operations.seats import choose_style
from campaign.responses import even_if_unchanged
from campaign.typed_dice import TypedDice
from characters.operations.awards import award
from rolls.operations import blows
from rolls.operations.adventures import close_adventure
from rolls.operations.chips import spend_chips
from rolls.operations.fights import Muster, change_stance, end_fight, join_fight, pair_off
from rolls.operations.rolling import seek_inspiration
from rulebook.checks import Mark
from rulebook.fights.combatants import Tactic
from rulebook.fights.reckoning import Rulings
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import Table, browser_of, marks, now, score, words
from tests.rolls.fighting import CADOC, Fray, exchange, hit_points, hurts, levels, says

BANDIT = 1
BOTH_MISS = 15, 15


def test_foes_are_dealt_among_the_knights_and_can_be_paired_again(fifth):
    fray = Fray(fifth, copies=3, knights=[fifth.cadoc, fifth.elen])
    assert [str(foe) for foe in fray.melee.foes] == ["Bandit 1", "Bandit 2", "Bandit 3"]
    assert [knight.against for knight in fray.melee.knights] == [[2, 4], [3]]
    pair_off(fifth.gm, fray.fight, {0: [2], 1: [3, 4]})
    join_fight(fifth.gm, fray.fight, Muster(foes=[fifth.npc()]))
    assert [knight.against for knight in fray.melee.knights] == [[2, 5], [3, 4]]


def test_nothing_is_suffered_until_the_gm_applies_the_round(fifth):
    fray = Fray(fifth)
    struck = fray.strike(15, 5, 3, 3, 3, 2, by=fifth.player)
    assert (hurts(fifth.cadoc), fray.melee.round) == ([], 1)
    with pytest.raises(Refusal, match="yet to apply"):
        fray.strike()
    fray.apply(struck)
    assert (hurts(fifth.cadoc), hit_points(fifth, fifth.cadoc), fray.melee.round) == ([1], 26, 2)
    with pytest.raises(Refusal, match="has been applied"):
        fray.apply(struck)


def test_a_major_wound_costs_a_point_and_undoing_the_round_gives_all_back(sixth):
    fray = Fray(sixth)
    # A critical's 8d6 show 26, and then the stat-loss die shows STR.
    struck = fray.round(15, 9, *[3] * 6, 4, 4, 3)
    assert (hurts(sixth.cadoc), score(sixth.cadoc, "STR"), fray[CADOC].out) == ([16], 11, True)
    undo(sixth.gm, struck)
    assert (hurts(sixth.cadoc), score(sixth.cadoc, "STR"), fray[CADOC].out) == ([], 12, False)
    assert fray.melee.round == 1


def test_a_dying_knight_lives_until_the_gm_says_otherwise(fifth):
    fray = Fray(fifth)
    struck = fray.round(15, 9, *[6] * 8, 6)
    assert "Sir Cadoc is dying, and only the GM can confirm a death" in says(struck)
    assert (hit_points(fifth, fifth.cadoc), now(fifth.cadoc).died) == (27 - 38, None)
    assert "Confirm the death" in words(browser_of(fifth.gm).get(fray.url()))
    assert "Confirm the death" not in words(browser_of(fifth.player).get(fray.url()))


def test_a_round_is_not_undone_from_under_a_later_one(fifth):
    fray = Fray(fifth)
    first = fray.round(*BOTH_MISS)
    second = fray.strike(*BOTH_MISS)
    with pytest.raises(Refusal, match=f"First undo #{second.number} .Round 2"):
        undo(fifth.gm, first)


def test_the_gm_changes_a_wound_and_what_follows_is_worked_out_again(sixth):
    fray = Fray(sixth)
    struck = fray.strike(15, 5, 3, 3, 3, 2)
    applied = fray.apply(struck, 6, rulings=Rulings({"wound:0:1>0": 15}))
    assert "Sir Cadoc has a major wound, and needs chirurgery" in says(struck)
    assert (hurts(sixth.cadoc), fray[CADOC].out) == ([15], True)
    undo(sixth.gm, applied)
    fray.apply(struck)
    assert (hurts(sixth.cadoc), fray[CADOC].out) == ([1], False)


def test_the_change_form_waives_a_harm_and_adds_a_wound(fifth):
    fray = Fray(fifth)
    struck, page = fray.strike(20, 15), browser_of(fifth.gm, htmx=True)
    url = fifth.url("amend_round", struck.number)
    assert "Sir Cadoc drops the sword" in words(page.get(url))
    assert "with the GM’s changes" in words(page.post(url, {"wound:0:ruled": 2}))
    assert (hurts(fifth.cadoc), fray[CADOC].rearming_in) == ([2], 0)


def test_two_knights_blows_add_up_on_a_foe_whose_skill_is_split(fifth):
    fray = Fray(fifth, knights=[fifth.cadoc, fifth.elen])
    fray.stance(2, shown=True)
    # Each does 14 − 4 = 10 of 22 hit points, and the bandit makes the DEX roll to stay up.
    rounds = [fray.strike(5, 19, 4, 4, 3, 3, 1, place=place) for place in (0, 1)]
    assert [levels(each)[1] for each in rounds] == [("Axe", 5), ("Axe", 4)]
    for struck in rounds:
        fray.apply(struck)
    assert "Bandit falls unconscious" in says(rounds[1])
    fray.apply(rounds[1])
    assert (hurts(fray[2].character), fray[2].out) == ([10, 10], True)


def test_an_inspired_skill_is_split_in_the_players_proportions(fifth):
    fifth.dice.load(5)
    seek_inspiration(fifth.player, fifth.cadoc, "Honor", "Sword")
    fray = Fray(fifth, copies=2)
    change_stance(fifth.player, fray.fight, CADOC, {"share_1": 3})
    assert levels(fray.strike(*[19] * 4, modifier=-2)) == [("Sword", 13), ("Sword", 3)]


def test_a_charge_takes_a_horse_and_does_its_damage(fifth):
    fray = Fray(fifth)
    with pytest.raises(Refusal, match="can't charge"):
        fray.strike(tactic=Tactic.CHARGE)
    fray.stance(CADOC, mounted=True)
    struck = fray.round(3, 19, *[1] * 6, tactic=Tactic.CHARGE)
    assert (levels(struck), hurts(fray[BANDIT].character)) == ([("Lance", 15)], [6 - 4])


def test_a_dropped_sword_and_a_knockdown_tell_in_the_next_round_only(fifth):
    fray = Fray(fifth)
    fray.round(20, 5, 3, 3, 3, 3, 19)
    assert levels(fray.round(19, 19)) == [("Sword", 10 - 5 - 5)]
    assert levels(fray.round(*BOTH_MISS)) == [("Sword", 10)]


def test_whoever_breaks_a_weapon_draws_the_next_and_at_last_has_fists(fifth):
    fray = Fray(fifth)
    fray.stance(BANDIT, shown=True)
    assert [levels(fray.round(15, 20))[1][0] for _ in range(3)] == ["Axe", "Dagger", "DEX"]
    assert fray[BANDIT].broken == ["Axe", "Dagger"]


@pytest.mark.parametrize(("style", "face"), [("classic", 1), ("roll-high", 11)])
def test_a_flail_swings_back_in_either_style(fifth, style, face):
    with even_if_unchanged():
        choose_style(fifth.player, fifth.player.seat, style)
    fifth.set_scores(fifth.cadoc, {"Flail": 10})
    fray = Fray(fifth)
    fray.arm(CADOC, "Flail", "Flail")
    fray.round(face, 10, 3, 2, 2, 2, 2)
    assert (hurts(fifth.cadoc), hurts(fray[BANDIT].character)) == ([1], [])


def test_chips_turn_a_round_until_it_is_applied(db):
    table = Table("fifth", chips=True)
    award(table.gm, [table.cadoc], "chips", 9)
    fray = Fray(table)
    struck = fray.strike(8, 15, 1, 1, 1, 2)
    roll, shown = exchange(struck).rolls[0].line.entry, exchange(struck).current.entry.number
    table.dice.load(1, 1, 1, 1)
    spend = spend_chips(table.player, roll, Outcome.CRITICAL, "Honor")
    assert "Sir Cadoc hits Bandit for 9" in says(struck)
    with pytest.raises(Refusal, match="changed since it was shown"):
        fray.apply(struck, seen=shown)
    undo(table.gm, spend)
    assert "Sir Cadoc hits Bandit for 5" in says(struck)
    fray.apply(struck)
    with pytest.raises(Refusal, match="have been applied"):
        spend_chips(table.player, roll, Outcome.CRITICAL, "Honor")
    assert table.faults() == []


def test_an_undone_roll_is_made_again_and_the_foes_die_stands(fifth):
    fray = Fray(fifth)
    struck = fray.strike(15, 15)
    undo(fifth.gm, exchange(struck).rolls[0].line.entry)
    with pytest.raises(Refusal, match="still has dice"):
        fray.apply(struck)
    fifth.dice.load(4, 1, 1, 1, 1)
    blows.roll_on(fifth.player, struck)
    assert says(struck)[0] == "Sir Cadoc bests Bandit: result 4 against a failure"


@pytest.mark.usefixtures("loaded_pages")
def test_a_player_with_real_dice_types_each_of_their_own_rolls(fifth):
    fray, page = Fray(fifth), browser_of(fifth.player, htmx=True)
    url = fray.url("strike", CADOC)
    assert "What your 1d20 showed" in words(page.post(url, {"way": "strike", "own_dice": "on"}))
    fifth.dice.load(15)
    assert "Roll 4d6 for damage" in words(page.post(url, {"way": "strike", "faces": "7"}))
    answer = page.post(fifth.url("roll_on", fray.melee.pending[0].number), {"faces": "1234"})
    assert "for 10. Sword 4d6: 1 + 2 + 3 + 4 = 10" in words(answer)
    assert "Waiting for the GM" in words(answer)


def test_a_gurps_knight_beats_one_foe_blocks_one_and_dodges_the_next(gurps):
    fray, good, bad = Fray(gurps, copies=2), (2, 2, 2), (5, 5, 5)
    struck = fray.round(*good, *good, *good, *good, *bad, 5)
    assert levels(struck) == [("Sword", 7), ("Block", 8), ("Dodge", 7)]
    # The axe does 1d+2, less 4 for mail.
    assert (hurts(gurps.cadoc), fray[1].out, fray[2].out) == ([3], True, False)
    assert marks(gurps.cadoc) == {"Sword": Mark.SLASH}


def test_another_players_knight_is_not_rolled_for(fifth):
    fray = Fray(fifth, template="", foes=[fifth.elen])
    struck = fray.strike(15, by=fifth.player)
    with pytest.raises(Refusal, match="waiting for Dame Elen"):
        blows.roll_on(fifth.player, struck)
    assert "Roll Sword" in words(browser_of(fifth.other).get(fifth.elen.get_absolute_url()))
    fifth.dice.load(5, 3, 3, 3, 2)
    blows.roll_on(fifth.other, struck)
    fray.apply(struck)
    assert hurts(fifth.cadoc) == [1]


def test_saving_a_stance_changes_only_what_was_touched(fifth):
    fray = Fray(fifth, copies=2)
    # The form was opened on horseback, and the knight has since come down.
    asked = {"mounted": "on", "seen": '{"mounted": true}', "weapon": "Dagger"}
    browser_of(fifth.player).post(fray.url("stance", CADOC), asked | {"share_1": 4, "share_2": 1})
    assert levels(fray.strike(*[19] * 4)) == [("Dagger", 4), ("Dagger", 1)]


def test_a_player_acts_only_for_their_own_knight(fifth):
    fray = Fray(fifth)
    with pytest.raises(PermissionDenied):
        fray.strike(by=fifth.other)
    with pytest.raises(PermissionDenied):
        change_stance(fifth.player, fray.fight, CADOC, {"out": True})
    struck, page = fray.strike(*BOTH_MISS), browser_of(fifth.player, htmx=True)
    urls = [
        *(fifth.url(name, struck.number) for name in ("apply_round", "amend_round")),
        *map(fray.url, ("join_fight", "pair_off", "end_fight")),
        *map(fifth.url, ("start_fight", "rest")),
        fray.url("stance", BANDIT),
        fifth.url("new_wound", fifth.cadoc.pk),
    ]
    assert {page.post(url).status_code for url in urls} == {403}


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"way": "dance"}, "Tactic: Enter a valid value"),
        ({"way": "strike 0"}, "doesn't face Sir Cadoc"),
        ({"way": "strike 77"}, "no longer in this fight"),
        ({"way": "strike", "practice": "on"}, "Switch Practice off"),
        ({"way": "strike", "faces": "21"}, "shows 1 to 20"),
    ],
)
def test_a_bad_strike_is_explained_and_leaves_nothing(fifth, asked, message):
    url, before = Fray(fifth).url("strike", CADOC), fifth.latest()
    assert message in words(browser_of(fifth.player, htmx=True).post(url, asked))
    assert fifth.latest() == before


def test_a_tap_sent_twice_acts_once(fifth):
    fray, page = Fray(fifth), browser_of(fifth.gm, htmx=True)

    def twice(url):
        before = fifth.latest()
        page.post(url, {"way": "strike", "key": "k"})
        after = fifth.latest()
        assert page.post(url, {"way": "strike", "key": "k"}).status_code == 200
        assert before != after == fifth.latest()

    twice(fray.url("strike", CADOC))
    twice(fifth.url("apply_round", fray.melee.turns[CADOC].number))


def test_the_end_offers_glory_for_beaten_foes_where_the_preset_has_it(fifth):
    fray = Fray(fifth, "veteran", knights=[fifth.cadoc, fifth.elen])
    fray.stance(2, out=True)
    page = browser_of(fifth.gm, htmx=True)
    assert page.get(fray.url("end_fight")).text.count('value="50"') == 2
    before = now(fifth.cadoc).glory
    answer = page.post(fray.url("end_fight"), {"glory_0": 60, "glory_1": 40})
    assert "Beaten: Veteran knight. Glory: Sir Cadoc 60, Dame Elen 40." in words(answer)
    assert now(fifth.cadoc).glory == before + 60
    with pytest.raises(Refusal, match="is over"):
        fray.strike()


def test_gurps_pendragon_gives_no_glory_for_kills(gurps):
    assert "Glory" not in words(browser_of(gurps.gm, htmx=True).get(Fray(gurps).url("end_fight")))


def test_nothing_closes_over_an_open_fight_or_an_unapplied_round(fifth):
    adventure, fray = fifth.adventure(), Fray(fifth)
    struck = fray.strike(*BOTH_MISS)
    with pytest.raises(Refusal, match="First end the fight “The ford”"):
        close_adventure(fifth.gm, adventure, {})
    with pytest.raises(Refusal, match="First apply or undo the round of Sir Cadoc"):
        end_fight(fifth.gm, fray.fight)
    with pytest.raises(Refusal, match="still in the fight"):
        Fray(fifth)
    fray.apply(struck)
    end_fight(fifth.gm, fray.fight)
    close_adventure(fifth.gm, adventure, {})
    assert not now(adventure).is_open


def test_the_log_folds_a_fight_into_one_card_that_opens_round_by_round(fifth):
    page = browser_of(fifth.spectator)
    before, fray = page.get(fifth.url("log")).text.count("<article"), Fray(fifth)
    fray.round(*BOTH_MISS)
    fray.round(15, 5, 1, 1, 1, 1)
    log = page.get(fifth.url("log"))
    assert (log.text.count("<article"), "Bandit hits" in words(log)) == (before + 1, False)
    first, second = (words(page.get(fray.url("fight_rounds"), {"round": n})) for n in (1, 2))
    assert ("both miss" in first, "Bandit hits Sir Cadoc for 4" in second) == (True, True)
    assert "both miss" not in second


def test_the_thirtieth_round_costs_what_the_second_did(fifth):
    fray = Fray(fifth)
    gm, player = browser_of(fifth.gm, htmx=True), browser_of(fifth.player, htmx=True)

    def cost():
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            fray.round(*BOTH_MISS, by=fifth.player)
            pages = [gm.get(fray.url()), player.get(fifth.cadoc.get_absolute_url())]
        return len(queries), [page.text.count("<p") for page in pages]

    costs = [cost() for _ in range(30)]
    assert costs[1] == costs[-1]


def test_a_gm_with_real_dice_types_the_foes_too(fifth):
    fray = Fray(fifth)
    struck = fray.strike(by=replace(fifth.gm, typed=TypedDice("15")))
    assert exchange(struck).awaited.name == "Bandit"
    blows.roll_on(replace(fifth.gm, typed=TypedDice("16")), struck)
    assert says(struck) == ["Sir Cadoc and Bandit both miss"]
