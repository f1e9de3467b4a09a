"""Inspiration, and its failures."""

import pytest

from campaign.operations.entries import undo
from rolls.levels import Roller
from rolls.operations.adventures import close_adventure, reopen_adventure
from rolls.operations.moods import end_mood
from rolls.operations.rolling import seek_inspiration
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, score, words


def inspire(table, *faces):
    table.dice.load(*faces)
    return seek_inspiration(table.player, table.cadoc, "Honor", "Sword")


def moods(table):
    return {effect.name: effect.modifier for effect in Roller.of(table.cadoc).effects}


def end(table):
    return end_mood(table.player, Roller.of(table.cadoc).effects[0])


@pytest.mark.parametrize(
    ("preset", "faces", "mood", "honor", "ticked"),
    [
        ("fifth", [15], {"Inspired": 20}, 16, True),
        ("fifth", [3], {"Inspired": 10}, 15, True),
        ("fifth", [16], {"Disheartened": -5}, 14, False),
        ("fifth", [20], {"Madness": 0}, 14, False),
        ("sixth", [15], {"Inspired": 10}, 15, True),
        ("sixth", [3], {"Inspired": 5}, 15, True),
        ("sixth", [20], {}, 14, False),
        ("sixth", [16, 15], {"Madness": 0}, 15, False),
        ("sixth", [16, 3], {"Melancholy": 0}, 15, False),
        ("sixth", [16, 16], {}, 15, False),
        ("sixth", [16, 20], {}, 14, False),
    ],
)
def test_the_inspiration_tables(request, preset, faces, mood, honor, ticked):
    table = request.getfixturevalue(preset)
    inspire(table, *faces)
    assert (moods(table), score(table.cadoc, "Honor")) == (mood, honor)
    assert ("Honor" in marks(table.cadoc)) == ticked


def test_3d6_has_no_inspiration(gurps):
    with pytest.raises(Refusal, match="has no inspiration"):
        inspire(gurps)


def test_inspiration_enters_one_skills_rolls_by_name_until_it_ends(fifth):
    inspire(fifth, 3)
    (modifier,) = fifth.roll(fifth.cadoc, "Sword").fact.modifiers
    assert (modifier.name, modifier.amount) == ("Inspired", 10)
    assert fifth.roll(fifth.cadoc, "Lance").fact.level == 10
    end(fifth)
    assert fifth.roll(fifth.cadoc, "Sword").fact.level == 10


def test_a_disheartened_knight_is_worse_at_everything_and_then_melancholy(fifth):
    inspire(fifth, 16)
    assert fifth.roll(fifth.cadoc, "Lance").fact.level == 5
    end(fifth)
    assert moods(fifth) == {"Melancholy": 0}


def test_an_inspiration_is_undone_after_the_rolls_that_used_it(fifth):
    entry = inspire(fifth, 15)
    blow = fifth.roll(fifth.cadoc, "Sword")
    with pytest.raises(Refusal, match=f"First undo #{blow.number}"):
        undo(fifth.gm, entry)
    undo(fifth.gm, blow)
    undo(fifth.gm, entry)
    assert (moods(fifth), marks(fifth.cadoc), score(fifth.cadoc, "Honor")) == ({}, {}, 15)


def test_undoing_the_end_of_an_inspiration_never_makes_two(fifth):
    inspire(fifth, 3)
    ended = end(fifth)
    inspire(fifth, 3)
    with pytest.raises(Refusal, match="Later entries depend"):
        undo(fifth.gm, ended)


def test_reopening_an_adventure_brings_its_inspiration_back_but_never_makes_two(fifth):
    adventure = fifth.adventure()
    inspire(fifth, 3)
    close_adventure(fifth.gm, adventure, {})
    assert moods(fifth) == {}
    inspire(fifth, 15)
    with pytest.raises(Refusal, match="“Inspired” for Sir Cadoc"):
        reopen_adventure(fifth.gm, adventure)
    end(fifth)
    reopen_adventure(fifth.gm, adventure)
    assert moods(fifth) == {"Inspired": 10}


def test_seeking_inspiration_opens_on_the_best_passion_and_the_first_weapon(sixth):
    sixth.set_scores(sixth.cadoc, {"Station": 18})
    form = browser_of(sixth.player).get(sixth.url("inspire", sixth.cadoc.pk))
    assert words(form).index("Station 18") < words(form).index("Honor 15")
    assert '<option value="Sword" selected>' in form.text
