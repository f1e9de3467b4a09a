"""Who rolls for foes, and what becomes of those made for one fight."""

from dataclasses import replace

import pytest

from campaign.access import Shown
from campaign.operations.campaigns import change_settings
from campaign.typed_dice import TypedDice
from characters.operations.arrivals import make_npcs
from characters.operations.people import edit_character
from rolls.operations import blows
from rolls.operations.fights import end_fight
from rulebook.refusal import Refusal
from tests.cast import browser_of, words
from tests.rolls.fighting import Fray, exchange, says


def test_a_players_round_can_wait_for_the_gms_real_dice(fifth):
    change_settings(fifth.gm, "Salisbury", {"gm_rolls_foes": True})
    struck = Fray(fifth).strike(5, by=fifth.player)
    with pytest.raises(Refusal, match="waiting for Bandit"):
        blows.roll_on(fifth.player, struck)
    blows.roll_on(replace(fifth.gm, typed=TypedDice("16")), struck)
    assert exchange(struck).awaited.name == "Sir Cadoc"
    fifth.dice.load(1, 2, 3, 4)
    blows.roll_on(fifth.player, struck)
    assert "Sir Cadoc hits Bandit for 10" in says(struck)
    assert exchange(struck).is_ready


def test_no_round_waits_for_dice_that_cant_be_typed(fifth):
    change_settings(fifth.gm, "Salisbury", {"gm_rolls_foes": True, "typed_dice": False})
    assert exchange(Fray(fifth).strike(by=fifth.player)).is_ready


def test_nameless_foes_leave_the_pickers_with_their_year(fifth):
    fray, gm = Fray(fifth, copies=3), browser_of(fifth.gm, htmx=True)
    end_fight(fifth.gm, fray.fight)
    edit_character(fifth.gm, fray[2].character, details={"name": ("Bandit 2", "Bandit Hob")})
    edit_character(fifth.gm, fray[3].character, details={"shown": (Shown.NOTHING, Shown.NAME)})
    make_npcs(fifth.gm, template="priest")

    def listed(page):
        text = gm.get(fifth.url(page)).text
        return [f">{name}</option>" in text for name in ("Bandit 1", "Bandit Hob", "Bandit 3")]

    assert listed("contest") == listed("start_fight") == [True, True, True]
    fifth.pass_winter()
    assert listed("contest") == listed("start_fight") == [False, True, True]
    assert "Priest" in words(gm.get(fifth.url("contest")))
    assert "Bandit 1" in words(gm.get(fifth.url("roster")))
