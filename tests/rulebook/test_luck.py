from collections import Counter
from math import comb
from random import Random

import pytest

from rulebook.luck import FALSE_ALARMS, Luck, counts_of, tail
from rulebook.recaps import has_hardly_rolled, suggested_glory
from rulebook.styles import style_named


def players(name, rolls, times, weight=lambda faces: 1):
    """The luck of many players, each rolling at a mix of levels."""
    style, chance = style_named(name), Random(485)
    throws = [(level, faces) for level in (3, 8, 10, 13, 16, 24) for faces in style.dice.throws()]
    counted = [counts_of(style, *each, style.judge(*each).outcome) for each in throws]
    weights = [weight(faces) for _, faces in throws]
    for _ in range(times):
        counts = Counter()
        for each in chance.choices(counted, weights, k=rolls):
            counts.update(each)
        yield Luck.of(style.dice, counts)


@pytest.mark.parametrize("name", ["classic", "3d6"])
@pytest.mark.parametrize("rolls", [5, 40, 200])
def test_fair_dice_are_called_strange_less_than_once_in_a_hundred(name, rolls):
    alarms = sum(luck.strangest is not None for luck in players(name, rolls, 1000))
    assert alarms < 1000 * FALSE_ALARMS


def test_a_die_weighted_to_fumble_is_cursed_in_one_style_and_blessed_in_the_other():
    def weight(faces):
        return 4 if faces == (20,) else 1

    for name, verdict in [("classic", "Cursed"), ("roll-high", "Blessed")]:
        verdicts = Counter(luck.verdict for luck in players(name, 300, 50, weight))
        assert verdicts.keys() <= {verdict, "Lopsided"}
        assert verdicts[verdict] > 25


def test_a_face_that_never_shows_is_noticed():
    (luck,) = players("classic", 400, 1, lambda faces: faces != (11,))
    assert luck.verdict == "Lopsided"
    assert luck.reason.startswith("The 11 came up 0 times, where the odds expect 20.0.")


def test_a_few_rolls_say_nothing():
    assert {luck.verdict for luck in players("classic", 1, 50)} == {"Too soon to say"}


@pytest.mark.parametrize(("seen", "counts"), [(12, range(12, 101)), (1, range(2)), (100, [100])])
def test_a_tail_is_the_binomials(seen, counts):
    exact = sum(comb(100, k) * 19 ** (100 - k) for k in counts) / 20**100
    assert tail(seen, 5, 100) == pytest.approx(exact, rel=1e-6, abs=0)


def test_an_adventure_gives_once_to_twice_what_the_marks_are_worth():
    assert suggested_glory([80, 120]) == (100, 200)
    assert suggested_glory([]) is None


def test_hardly_rolling_is_under_a_third_of_the_others():
    assert has_hardly_rolled(2, [2, 8, 10])
    assert not has_hardly_rolled(3, [3, 8, 10])
    assert not has_hardly_rolled(0, [0, 1, 2])
    assert not has_hardly_rolled(0, [0])
