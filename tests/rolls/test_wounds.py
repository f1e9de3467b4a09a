"""A new d20 knight has 27 hit points and heals 3 a week. In the 5th, First Aid is 10."""

import pytest

from campaign.access import Shown
from campaign.journal import operation
from campaign.operations.entries import undo
from characters.holdings import holdings_of
from characters.models import Item, wounds_of
from characters.operations.arrivals import make_npcs
from characters.operations.awards import award
from characters.operations.fates import record_death
from rolls.facts.wounds import Wounded
from rolls.operations.chips import spend_chips
from rolls.operations.sequels import go_on
from rolls.operations.tending import give_first_aid
from rolls.operations.wounds import give_wound, heal_all, pass_weeks
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, now, words
from tests.rolls.fighting import Fray, hurts


def wound(table, points, **how):
    give_wound(table.gm, table.cadoc, points, "A boar", **how)
    return wounds_of(table.cadoc.pk)[-1]


def aid(table, hurt, *faces, healer=None):
    table.dice.load(*faces)
    return give_first_aid(table.gm if healer else table.other, hurt, healer or table.elen)


def test_wounds_are_listed_one_by_one_and_come_off_the_hit_points(fifth):
    wound(fifth, 3), wound(fifth, 5)
    sheet = words(browser_of(fifth.other).get(fifth.cadoc.get_absolute_url()))
    assert ("HP 19/27" in sheet, sheet.count("A boar First Aid")) == (True, 2)
    assert "HP 19/27" in words(browser_of(fifth.gm).get(fifth.url("table")))


def test_first_aid_works_once_for_each_wound_and_undo_gives_the_chance_back(fifth):
    first, second = wound(fifth, 5), wound(fifth, 5)
    roll = aid(fifth, first, 4, 2)
    aid(fifth, second, 15)
    assert hurts(fifth.cadoc) == [3, 5]
    for tended in first, second:
        with pytest.raises(Refusal, match="once for each wound"):
            aid(fifth, tended)
    undo(fifth.gm, roll)
    aid(fifth, first, 10, 3)
    assert (hurts(fifth.cadoc), marks(fifth.elen)) == ([5], {"First Aid": Mark.CROSS})


def test_first_aid_takes_someone_else_who_is_awake(fifth):
    hurt = wound(fifth, 5)
    with pytest.raises(Refusal, match="someone else"):
        aid(fifth, hurt, healer=fifth.cadoc)
    give_wound(fifth.gm, fifth.elen, 21, "A fall")
    with pytest.raises(Refusal, match="Dame Elen is unconscious"):
        aid(fifth, hurt)
    url = fifth.url("first_aid", fifth.cadoc.pk, hurt.pk)
    assert browser_of(fifth.player).post(url, {"healer": fifth.elen.pk}).status_code == 403


def test_chips_can_move_first_aid_until_it_is_accepted(gurps):
    roll = aid(gurps, wound(gurps, 5), 5, 5, 5)
    assert hurts(gurps.cadoc) == [5]
    gurps.dice.load(2)
    spend_chips(gurps.other, roll, Outcome.SUCCESS, "Honor")
    assert hurts(gurps.cadoc) == [3]
    with pytest.raises(Refusal, match="Nothing more follows"):
        go_on(gurps.other, roll)


def test_a_hidden_healer_heals_without_showing_the_skill(fifth):
    priest = fifth.made(make_npcs(fifth.gm, template="priest", shown=Shown.NAME))
    aid(fifth, wound(fifth, 5), 4, 2, healer=priest)
    log = words(browser_of(fifth.player).get(fifth.url("log")))
    assert ("5 − 2 = 3" in log, "First Aid 11" in log) == (True, False)


def test_the_party_rests_in_one_action_that_one_undo_takes_back(fifth):
    wound(fifth, 16, needs_chirurgery=True)
    give_wound(fifth.gm, fifth.elen, 7, "A fall")
    fifth.dice.load(15, 4, 3)
    rest = pass_weeks(fifth.gm, [fifth.cadoc, fifth.elen], 3, 12)
    assert (hurts(fifth.cadoc), hurts(fifth.elen)) == ([16 + 4 - 2 * 3], [])
    assert not wounds_of(fifth.cadoc.pk)[0].needs_chirurgery
    undo(fifth.gm, rest)
    assert (hurts(fifth.cadoc), hurts(fifth.elen)) == ([16], [7])


def test_an_untended_knight_sinks_to_dying_and_no_further(fifth):
    wound(fifth, 16, needs_chirurgery=True)
    fifth.dice.load(6, 6)
    pass_weeks(fifth.gm, [fifth.cadoc], 52)
    assert (hurts(fifth.cadoc), now(fifth.cadoc).died) == ([28], None)
    sheets = (
        browser_of(each).get(fifth.cadoc.get_absolute_url()) for each in (fifth.gm, fifth.player)
    )
    assert ["Confirm the death" in words(sheet) for sheet in sheets] == [True, False]


def test_a_chirurgeon_is_awake_and_is_someone_else(fifth):
    wound(fifth, 16, needs_chirurgery=True)
    give_wound(fifth.gm, fifth.elen, 21, "A fall")
    with pytest.raises(Refusal, match="from someone else"):
        pass_weeks(fifth.gm, [fifth.cadoc], 1, fifth.cadoc)
    with pytest.raises(Refusal, match="Dame Elen is unconscious"):
        pass_weeks(fifth.gm, [fifth.cadoc], 1, fifth.elen)


def test_the_gm_is_told_how_much_there_is_to_heal_and_how_fast(fifth):
    give_wound(fifth.gm, fifth.cadoc, 5, "A boar")
    give_wound(fifth.gm, fifth.cadoc, 2, "A bramble")
    shown = words(browser_of(fifth.gm).get(fifth.url("rest")))
    assert "Sir Cadoc has 7 to heal, at 3 a week." in shown


def test_a_player_whose_knight_has_died_is_led_on_from_the_table(fifth):
    record_death(fifth.gm, fifth.cadoc, 485)
    shown = words(browser_of(fifth.player).get(fifth.url("table")))
    assert ("You have no knight in play" in shown, "Carry on the line" in shown) == (True, True)


def test_nobody_rests_in_the_middle_of_a_fight(fifth):
    wound(fifth, 3), Fray(fifth)
    asked = {"weeks": 1, "patients": fifth.cadoc.pk}
    assert "still in the fight" in words(browser_of(fifth.gm).post(fifth.url("rest"), asked))


def test_healing_all_can_be_undone(fifth):
    @operation
    def winter(act):
        heal_all(act, act.log(Wounded(text="Winter")), [fifth.cadoc])

    wound(fifth, 3), wound(fifth, 16, needs_chirurgery=True)
    entry = winter(fifth.gm)
    assert hurts(fifth.cadoc) == []
    undo(fifth.gm, entry)
    assert hurts(fifth.cadoc) == [3, 16]


def test_a_weapon_on_the_sheet_rolls_its_skill_and_its_damage(fifth):
    page, dagger = browser_of(fifth.player, htmx=True), holdings_of(Item, fifth.cadoc)[2]
    assert "Attack with Dagger 5 Dagger damage 3d6" in words(
        page.get(fifth.cadoc.get_absolute_url())
    )
    answer = page.post(fifth.url("damage", fifth.cadoc.pk), {"weapon": dagger.pk, "faces": "126"})
    assert "Sir Cadoc · 3d6 · Dagger damage" in words(answer)
    assert ("Total 9" in words(answer), marks(fifth.cadoc)) == (True, {})


def test_first_aid_doesnt_wait_for_chips_that_cant_move_it(gurps):
    award(gurps.gm, [gurps.elen], "chips", -4)
    aid(gurps, wound(gurps, 5), 6, 6, 6, 2)
    assert hurts(gurps.cadoc) == [7]


def test_first_aid_takes_a_modifier_and_goes_on_with_the_healers_own_dice(fifth):
    url = fifth.url("first_aid", fifth.cadoc.pk, wound(fifth, 5).pk)
    healer = browser_of(fifth.other, htmx=True)
    answer = healer.post(url, {"healer": fifth.elen.pk, "modifier": 5, "faces": "14"})
    assert "Accept the success and roll 1d3" in words(answer)
    assert 'name="own_dice"' in answer.text
    healer.post(fifth.url("go_on", fifth.latest().number), {"faces": "3"})
    assert hurts(fifth.cadoc) == [2]


def test_rest_offers_those_with_some_chirurgery_and_only_when_it_is_needed(fifth):
    gm = browser_of(fifth.gm)
    wound(fifth, 5)
    assert "Chirurge" not in words(gm.get(fifth.url("rest")))
    wound(fifth, 15, needs_chirurgery=True)
    form = words(gm.get(fifth.url("rest")))
    assert ("Chirurgeon" in form, "Dame Elen" in form) == (True, False)
    fifth.set_scores(fifth.elen, {"Chirurgery": 5})
    assert "Dame Elen" in words(gm.get(fifth.url("rest")))
