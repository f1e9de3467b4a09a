from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook import Refusal
from rulebook.dice import Dice, RandomDice, throw
from tests.rulebook.table import Always, seeded


def test_dice_are_read_as_players_write_them():
    written = {
        "4d6+2": Dice(4, 6, 2),
        "d20": Dice(1, 20),
        "2d+1": Dice(2, 6, 1),
        "3d": Dice(3, 6),
        " 2 D 6 - 1 ": Dice(2, 6, -1),
        "1d3−1": Dice(1, 3, -1),
    }
    assert {text: Dice.parse(text) for text in written} == written


def test_anything_else_is_refused_with_an_example():
    for text in ("", "6", "sword", "-1d6", "1d6+", "1d6+1d4", "1.5d6", "٣d6", "9" * 5000 + "d6"):
        with pytest.raises(Refusal, match="like 4d6"):
            Dice.parse(text)


def test_a_space_never_joins_two_numbers_into_one():
    for text in ("4d6 2", "1 2d6", "1d6+1 2"):
        with pytest.raises(Refusal, match="like 4d6"):
            Dice.parse(text)


def test_a_handful_is_1_to_100_dice_of_2_to_1000_sides_with_a_bonus_within_10000():
    assert Dice.parse("100d1000+10000") == Dice(100, 1000, 10_000)
    assert Dice.parse("1d2-10000") == Dice(1, 2, -10_000)
    for text, message in {
        "0d6": "1 to 100 dice",
        "101d6": "1 to 100 dice",
        "1d0": "2 to 1,000 sides",
        "1d1": "2 to 1,000 sides",
        "1d1001": "2 to 1,000 sides",
        "1d6+10001": "at most 10,000",
        "1d6-10001": "at most 10,000",
    }.items():
        with pytest.raises(Refusal, match=message):
            Dice.parse(text)


@seeded
@given(st.builds(Dice, st.integers(1, 100), st.integers(2, 1000), st.integers(-10_000, 10_000)))
def test_dice_read_back_as_they_are_written(dice):
    assert Dice.parse(str(dice)) == dice


def test_a_throw_is_its_faces_plus_the_bonus():
    assert Dice(2, 6, -1).total([3, 6]) == 8
    assert throw(Always(4), Dice(6, 6, 150)) == 174


def test_faces_that_the_dice_could_not_show_are_refused():
    for faces in ([], [3], [1, 2, 3], [0, 3], [3, 7], [2.5, 3]):
        with pytest.raises(Refusal):
            Dice(2).total(faces)


def test_random_dice_show_every_face_and_repeat_with_their_seed():
    first, second = (RandomDice(Random(485)).roll(Dice(100)) for _ in range(2))
    assert first == second
    assert len(first) == 100
    assert set(first) == {1, 2, 3, 4, 5, 6}
