from dataclasses import replace

from campaign.operations.campaigns import change_settings
from campaign.operations.entries import undo
from campaign.typed_dice import TypedDice
from rolls.facts.calls import Asked
from rolls.operations.calls import answer_call, start_contest
from rolls.operations.rolling import roll
from tests.cast import words
from tests.chronicle.review.reading import FUMBLE, buy, read
from tests.rolls.fighting import Fray


def page(table, **place):
    return words(read(table, "luck", **place))


def test_each_roll_is_held_to_the_odds_of_its_level_and_day(fifth):
    fifth.set_scores(fifth.cadoc, {"Sword": 20, "Lance": 10})
    for _ in range(2):
        fifth.roll(fifth.cadoc, "Lance", 3)
    for masters_fumble in (True, False):
        change_settings(fifth.gm, "Salisbury", {"masters_fumble": masters_fumble})
        for _ in range(2 if masters_fumble else 4):
            fifth.roll(fifth.cadoc, "Sword", 3)
    # In twentieths: twice 1, 9, 9, 1; twice 1, 18, 0, 1; and four times 1, 19, 0, 0.
    assert "Critical 0 0.4 Success 8 6.5 Failure 0 0.9 Fumble 0 0.2" in page(fifth)


def test_dice_count_as_they_fell_unless_they_were_practice(table):
    undo(table.gm, table.roll(table.cadoc, "Sword", *FUMBLE))
    buy(table, table.roll(table.cadoc, "Sword", *FUMBLE), "failure")
    table.roll(table.cadoc, "Sword", *FUMBLE, practice=True)
    response = read(table, "luck")
    assert "2 rolls" in words(response)
    assert "Failure 0 0.5 Fumble 2 0.0" in words(response)
    assert "from 1: 0, 0, 0, 0, 0, 6." in response.text
    assert "style=" not in response.text


def test_typed_dice_are_judged_apart(fifth):
    for _ in range(30):
        roll(fifth.player, fifth.cadoc, "Lance")
    for _ in range(6):
        roll(replace(fifth.player, typed=TypedDice("20")), fifth.cadoc, "Lance")
    rolled, typed = page(fifth).split("Real dice, typed in")
    assert "Perrin · 30 rolls Not cursed." in rolled
    assert "Perrin · 6 rolls Cursed. Fumbles: 6, where the odds expect 0.3." in typed


def test_the_gms_side_of_a_contest_is_the_gms_luck(fifth):
    knight = Asked(who="Sir Cadoc", stats=("Sword",), character=fifth.cadoc.pk)
    river = Asked(who="The river", stats=("Current",), is_knight=False, score=12)
    answer_call(fifth.player, start_contest(fifth.gm, knight, river), 0, "Sword")
    assert "Perrin · 1 roll " in page(fifth)
    assert "Gwen of Salisbury · 1 roll " in page(fifth)


def test_the_dice_of_a_year_or_an_adventure(table):
    table.roll(table.cadoc, "Sword")
    table.pass_winter()
    table.roll(table.cadoc, "Sword")
    adventure = table.adventure()
    table.roll(table.cadoc, "Sword")
    assert "3 rolls" in page(table)
    assert "2 rolls" in page(table, year=486)
    assert "1 roll " in page(table, adventure=adventure.pk)


def test_a_hidden_npcs_roll_in_a_contest_is_not_the_players_luck(fifth):
    knight = Asked(who="Sir Cadoc", character=fifth.cadoc.pk, stats=("Sword",))
    npc = Asked(who="Sir Bruce", character=fifth.npc().pk, stats=("Sword",), is_knight=False)
    answer_call(fifth.player, start_contest(fifth.gm, knight, npc), 0, "Sword")
    assert "Perrin · 1 roll " in page(fifth, by=fifth.gm)


def test_a_foes_roll_in_a_fight_is_not_the_players_luck(fifth):
    Fray(fifth).strike(15, 15, by=fifth.player)
    assert "Perrin · 1 roll " in page(fifth, by=fifth.gm)
