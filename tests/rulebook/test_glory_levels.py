import pytest

from rulebook.glory import Gain, Glory, Level, gain_at
from rulebook.presets import FIFTH, GURPS, PRESETS, SIXTH
from rulebook.rules import Rules

UP_TO_40 = range(1, 41)


def gains(unit):
    amounts = {level: gain_at(GURPS.advancement[unit], level) for level in UP_TO_40}
    return {level: amount for level, amount in amounts.items() if amount}


def due(glory, rewarded, **figures):
    return Glory(**figures).levels_due(glory, Level(*rewarded))


def test_each_whole_thousand_of_glory_is_a_level_and_knighting_gives_the_first():
    levels = [Glory().level_on_joining(glory) for glory in (0, 1000, 1999, 2000)]
    assert levels == [(1, 1000)] * 3 + [(2, 2000)]


def test_a_level_is_due_for_each_thousand_crossed():
    assert due(3010, Glory().level_on_joining(1800)) == [(2, 2000), (3, 3000)]


def test_no_level_is_due_twice_even_after_glory_is_lost():
    assert due(3999, (3, 3000)) == due(1500, (3, 3000)) == []
    assert Glory().to_next_level(1500, Level(3, 3000)) == 2500


def test_a_level_of_another_size_is_counted_from_the_last_one_rewarded():
    assert due(3499, (3, 3000), each_level=500) == due(4999, (3, 3000), each_level=2000) == []
    assert due(4000, (3, 3000), each_level=500) == [(4, 3500), (5, 4000)]
    assert due(5000, (3, 3000), each_level=2000) == [(4, 5000)]


def test_a_knight_who_joins_with_a_past_has_had_the_levels_of_this_house():
    halved, doubled = Glory(each_level=500), Glory(first_level=2000, each_level=2000)
    assert (halved.level_on_joining(1171), halved.level_on_joining(4700)) == ((1, 1000), (8, 4500))
    assert doubled.level_on_joining(4700) == (2, 4000)


@pytest.mark.parametrize(
    ("after", "rewarded"), [(4100, (4, 3500)), (5250, (6, 4500)), (3100, (2, 2500)), (0, (1, 1000))]
)
def test_corrected_glory_keeps_the_one_level_that_was_due(after, rewarded):
    assert Glory(each_level=500).level_after_unearned(3600, after, Level(3, 3000)) == rewarded


@pytest.mark.parametrize(("after", "level"), [(1400, 3), (2600, 3), (3100, 3), (4100, 4), (900, 2)])
def test_a_correction_after_a_loss_of_glory_has_no_level_paid_twice(after, level):
    assert Glory().level_after_unearned(1500, after, Level(3, 3000)) == (level, level * 1000)


def test_a_correction_leaves_level_1_where_it_stood_when_the_knight_was_made():
    assert Glory(first_level=2000).level_after_unearned(1200, 1300, Level(1, 1000)) == (1, 1000)


def test_every_level_gives_3_skill_points_but_the_first_gives_2():
    assert gains("skill point") == dict.fromkeys(UP_TO_40, 3) | {1: 2}


def test_every_even_level_gives_an_attribute_point():
    assert gains("attribute point") == dict.fromkeys(range(2, 41, 2), 1)


def test_a_gain_does_not_come_before_its_first_level():
    assert [gain_at([Gain(2, first=3, every=1)], level) for level in (2, 3)] == [0, 2]


def test_every_fourth_level_gives_reputation():
    assert gains("Reputation point") == dict.fromkeys(range(4, 41, 4), 1)


def test_advantage_points_alternate_between_5_and_25_and_go_on_past_32():
    fives, twenty_fives = (4, 12, 20, 28, 36), (8, 16, 24, 32, 40)
    assert gains("advantage point") == dict.fromkeys(fives, 5) | dict.fromkeys(twenty_fives, 25)


def test_levels_give_chips_in_any_campaign_that_has_them_on():
    expected = dict.fromkeys(UP_TO_40, 2) | dict.fromkeys(range(4, 41, 3), 3) | {1: 5}
    for preset in PRESETS.values():
        on, off = Rules.of(preset, chips=True), Rules.of(preset, chips=False)
        assert {level: on.chips_at(level) for level in UP_TO_40} == expected
        assert not any(off.chips_at(level) for level in UP_TO_40)


def test_in_the_d20_presets_every_level_is_one_point():
    for preset in (FIFTH, SIXTH):
        (points,) = preset.advancement.values()
        assert {gain_at(points, level) for level in UP_TO_40} == {1}


@pytest.mark.parametrize(("spouse", "gained"), [(0, 0), (250, 250), (1000, 1000), (4500, 1000)])
def test_marriage_brings_the_spouses_glory_up_to_a_thousand(spouse, gained):
    assert FIFTH.glory.from_marriage(spouse) == gained
