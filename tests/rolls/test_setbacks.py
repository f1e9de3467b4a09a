"""What goes wrong in the middle of a fight, and fights under a table's own rules."""

import json
from random import Random

import pytest

from campaign.models import Audience, Campaign
from campaign.operations.entries import undo
from campaign.operations.house_rules import change_house_rule
from campaign.stream.news import news
from characters.models import wounds_of
from characters.queries import sheet_of
from rolls.operations import blows
from rolls.operations.chips import spend_chips
from rolls.operations.fights import end_fight
from rolls.operations.tending import give_first_aid
from rolls.operations.wounds import give_wound, pass_weeks
from rulebook.dice import Dice
from rulebook.fights.reckoning import Harm, Rulings
from rulebook.outcomes import Outcome
from rulebook.presets import PRESETS
from rulebook.refusal import Refusal
from tests.cast import Table, browser_of, score, words
from tests.rolls.fighting import CADOC, Fray, exchange, hurts, levels
from tests.rulebook.whims import any_house_rules

ELEN = 1
BOTH_MISS = 19, 19
FLOORED = 19, 1, 3, 3, 3, 3, 19
"""The knight misses, takes a blow of 12 or so, and fails to stay up."""


def test_a_dropped_sword_waits_for_a_knight_whom_the_others_have_left_behind(fifth):
    fifth.set_scores(fifth.cadoc, {"Sword": 15})
    fray = Fray(fifth, copies=2, knights=[fifth.cadoc, fifth.elen])
    fray.round(20, 19)
    for _ in range(3):
        fray.round(*BOTH_MISS, place=ELEN)
    assert "Rearming" in words(browser_of(fifth.player).get(fray.url()))
    assert levels(fray.round(*BOTH_MISS)) == [("Sword", 10)]
    assert levels(fray.round(*BOTH_MISS)) == [("Sword", 15)]


@pytest.mark.parametrize(
    ("preset", "damage"), [("fifth", "1d6"), ("sixth", "1d6"), ("gurps", "1d6-2")]
)
def test_bare_hands_do_a_die_of_damage_and_two_less_on_3d6(db, preset, damage):
    table = Table(preset)
    fist = table.campaign.rules.preset.fighting.unarmed(sheet_of(table.cadoc))
    assert fist.damage == Dice.parse(damage)


def test_a_wound_given_in_mid_fight_can_end_a_knights_part_in_it(fifth):
    fray = Fray(fifth)
    give_wound(fifth.gm, fifth.cadoc, 2, "A bramble")
    assert fray[CADOC].is_up
    arrow = give_wound(fifth.gm, fifth.cadoc, 22, "An arrow")
    with pytest.raises(Refusal, match="out of the fight"):
        fray.strike()
    undo(fifth.gm, arrow)
    assert fray[CADOC].is_up


def test_fumbled_first_aid_can_end_it_too(fifth):
    give_wound(fifth.gm, fifth.cadoc, 20, "An arrow")
    fray = Fray(fifth)
    assert fray[CADOC].is_up
    fifth.dice.load(20, 3)
    give_first_aid(fifth.gm, wounds_of(fifth.cadoc.pk)[0], fifth.elen)
    assert (hurts(fifth.cadoc), fray[CADOC].is_up) == ([23], False)


@pytest.mark.parametrize(("later_wound", "is_up"), [(2, True), (3, False)])
def test_undoing_first_aid_fells_whoever_it_had_kept_up(fifth, later_wound, is_up):
    # Of 27 hit points, 7 are enough to stay awake.
    give_wound(fifth.gm, fifth.cadoc, 18, "An arrow")
    fray = Fray(fifth)
    fifth.dice.load(5, 3)
    aid = give_first_aid(fifth.gm, wounds_of(fifth.cadoc.pk)[0], fifth.elen)
    give_wound(fifth.gm, fifth.cadoc, later_wound, "A bramble")
    assert fray[CADOC].is_up
    browser_of(fifth.gm).post(fifth.url("undo", aid.number))
    assert (hurts(fifth.cadoc), fray[CADOC].is_up) == ([18, later_wound], is_up)


def test_chips_are_not_offered_for_a_roll_that_no_longer_matters(db):
    table = Table("fifth", chips=True)
    fray, page = Fray(table), browser_of(table.player)
    struck = fray.strike(*FLOORED)
    assert "Chips on the DEX" in words(page.get(fray.url()))
    spend_chips(table.player, exchange(struck).rolls[0].line.entry, Outcome.SUCCESS, "Honor")
    assert "Chips on the DEX" not in words(page.get(fray.url()))


def test_a_roll_made_as_a_round_is_applied_is_not_undone_from_under_it(sixth):
    fray = Fray(sixth)
    # The GM lifts the blow's unconsciousness, so the knight has to roll to stay up after all.
    give_wound(sixth.gm, sixth.cadoc, 20, "A boar")
    struck = fray.strike(*FLOORED)
    fray.apply(struck, 19, rulings=Rulings(waived=frozenset({"out:0:"})))
    balance = exchange(struck).rolls[-1]
    assert balance.fact.stat == "DEX"
    with pytest.raises(Refusal, match="depend"):
        undo(sixth.gm, balance.line.entry)


def test_the_gm_is_pointed_to_each_round_that_waits(fifth):
    fray, page = Fray(fifth), browser_of(fifth.gm)
    struck = fray.strike(*BOTH_MISS)
    assert "Sir Cadoc has struck" in words(page.get(fray.url()))
    fray.apply(struck)
    assert "has struck" not in words(page.get(fray.url()))


def test_the_stream_tells_of_a_round_and_sends_no_card_for_it(fifth):
    fray, before = Fray(fifth), fifth.latest().number
    fray.round(*BOTH_MISS)
    fifth.roll(fifth.elen, "Sword")
    for audience in Audience:
        events = news(fifth.id, audience, before, fifth.latest().number).events.decode()
        told = json.loads(events.partition("data: ")[2])
        assert (told["about"], ["Dame Elen" in card for card in told["cards"]]) == (None, [True])


def test_a_house_can_change_what_a_major_wound_costs(sixth):
    losses = {"dice": "1d6-3", "rows": [[-2, -1, "APP"], [0, 3, "a scar"]]}
    change_house_rule(sixth.gm, "fighting.d20.losses", losses)
    fray, looks = Fray(sixth), score(sixth.cadoc, "APP")
    for face, lost in (3, 0), (1, 1):
        struck = fray.strike(*BOTH_MISS)
        fray.apply(struck, face, rulings=Rulings({"wound:0:ruled": 15}))
        assert score(sixth.cadoc, "APP") == looks - lost
        undo(sixth.gm, struck)


def test_a_house_can_change_a_major_wounds_dice_and_points(fifth):
    figures = {"reeling": "1d6", "loss_rolls": 3, "loss": 2, "major_wound_festers": False}
    for name, value in figures.items():
        change_house_rule(fifth.gm, f"fighting.d20.{name}", value)
    fray = Fray(fifth)
    # A 6 to stay conscious, and then STR, STR and APP.
    fray.apply(fray.strike(*BOTH_MISS), 6, 3, 3, 5, rulings=Rulings({"wound:0:ruled": 15}))
    assert [score(fifth.cadoc, name) for name in ("STR", "APP")] == [12 - 4, 12 - 2]
    assert [wound.needs_chirurgery for wound in wounds_of(fifth.cadoc.pk)] == [False]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(4))
def test_under_any_house_rules_the_wounds_kept_are_the_wounds_told(db, preset, seed):
    table, chance = Table(preset), Random(seed)
    Campaign.objects.update(house_rules=any_house_rules(PRESETS[preset], chance))
    knights = [table.cadoc, table.elen]
    sheets = [sheet_of(each).stats for each in knights]
    fray = Fray(table, chance.choice(list(PRESETS[preset].foes)), 3, knights, mounted=seed % 2)
    rounds, told = [], {place: [] for place in fray.melee.everyone}
    for place in (CADOC, ELEN) * 4:
        melee = fray.melee
        foes = melee.opponents(melee[place]) or [each for each in melee.foes if each.is_up]
        if foes and melee[place].is_up:
            rounds.append(struck := fray.strike(place=place, foe=foes[0].place))
            blows.apply_round(table.gm, struck)
            for each in exchange(struck).worked.consequences:
                told[each.who] += [each.points] * (each.harm is Harm.WOUND and each.points > 0)
    assert rounds
    assert {place: hurts(fray[place].character) for place in told} == told
    for reader in table.gm, table.player:
        assert b"<i id=x>" not in browser_of(reader).get(fray.url()).content

    endings = [end_fight(table.gm, fray.fight)]
    if told[CADOC] or told[ELEN]:
        endings.append(pass_weeks(table.gm, knights, 4, 10))
    for entry in reversed([*rounds, *endings]):
        undo(table.gm, entry)
    assert not any(hurts(fray[place].character) for place in told)
    Campaign.objects.update(house_rules={})
    assert ([sheet_of(each).stats for each in knights], table.faults()) == (sheets, [])
