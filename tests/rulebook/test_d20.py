from collections import Counter
from itertools import product

from rulebook import judge
from rulebook.presets import FIFTH, SIXTH
from rulebook.rules import Rules
from rulebook.styles import style_named
from tests.rulebook.table import (
    CRITICAL,
    D20_STYLES,
    EVERY_OPTION,
    FACES,
    FAILURE,
    FUMBLE,
    LEVELS,
    SUCCESS,
)


def classic_table(level):
    """The outcome and result of faces 1 to 20, laid out in runs."""
    if level <= 0:
        return [(FAILURE, 0)] * 19 + [(FUMBLE, 0)]
    if level < 20:
        under = [(SUCCESS, face) for face in range(1, level)]
        return under + [(CRITICAL, 20)] + [(FAILURE, 0)] * (19 - level) + [(FUMBLE, 0)]
    plain = [(SUCCESS, result) for result in range(level - 19, 20)]
    return plain + [(CRITICAL, 20)] * (20 - len(plain))


def roll_high_table(level):
    if level <= 0:
        return [(FUMBLE, 0)] + [(FAILURE, 0)] * 19
    totals = [min(face + level, 40) for face in range(1, 20)] + [40]
    by_total = {total: (SUCCESS, total - 20) for total in range(21, 40)} | {40: (CRITICAL, 20)}
    table = [by_total.get(total, (FAILURE, 0)) for total in totals]
    return table if level >= 20 else [(FUMBLE, 0), *table[1:]]


TABLES = {"classic": classic_table, "roll-high": roll_high_table}


def judged(dice, level, **options):
    results = (judge(dice, level, [face], **options) for face in FACES)
    return [(result.outcome, result.rank) for result in results]


def faces_where(test, style, level):
    return [face for face in FACES if test(style.judge(level, [face]))]


def fumbles(result):
    return result.outcome is FUMBLE


def test_every_classic_face_at_every_level_follows_the_table():
    for level in LEVELS:
        assert judged("classic", level) == classic_table(level), level


def test_every_roll_high_face_at_every_level_follows_the_table():
    for level in LEVELS:
        assert judged("roll-high", level) == roll_high_table(level), level


def test_modifiers_apply_before_a_level_counts_as_over_20():
    assert judge("classic", 23 - 5, [18]).outcome is CRITICAL
    assert judge("classic", 23 - 5, [19]).outcome is FAILURE
    assert judge("classic", 23 - 5, [20]).outcome is FUMBLE
    assert judge("classic", 18 + 10, [11]).rank == 19
    assert judge("classic", 18 + 10, [12]).outcome is CRITICAL
    assert judge("classic", 18 + 10, [20]).outcome is CRITICAL


def test_every_face_is_a_critical_from_level_39():
    for dice, level in product(D20_STYLES, (39, 40, 45)):
        assert judged(dice, level) == [(CRITICAL, 20)] * 20


def test_masters_who_can_fumble_do_so_on_a_1_and_nothing_else_changes():
    for dice, level in product(D20_STYLES, LEVELS):
        expected = TABLES[dice](level)
        if level >= 20:
            expected[0] = (FUMBLE, 0)
        assert judged(dice, level, masters_fumble=True) == expected, (dice, level)


def test_hope_makes_the_best_face_a_critical_at_0_or_less_and_nothing_else_changes():
    for (dice, best), level in product({"classic": 1, "roll-high": 20}.items(), LEVELS):
        expected = TABLES[dice](level)
        if level <= 0:
            expected[best - 1] = (CRITICAL, 20)
        assert judged(dice, level, always_hope=True) == expected, (dice, level)


def test_sixth_edition_adds_a_fumbling_face_for_each_point_below_0():
    classic, roll_high = (Rules.of(SIXTH).style(dice) for dice in D20_STYLES)
    assert faces_where(fumbles, classic, -2) == [18, 19, 20]
    assert faces_where(fumbles, roll_high, -2) == [1, 2, 3]
    for style, level in product((classic, roll_high), range(-25, 1)):
        assert len(faces_where(fumbles, style, level)) == min(1 - level, 20)
    for dice, level in product(D20_STYLES, range(46)):
        assert judged(dice, level, deep_fumbles=True) == TABLES[dice](level)


def test_fifth_edition_has_one_fumbling_face_however_low_the_level():
    assert faces_where(fumbles, Rules.of(FIFTH).style(), -10) == [20]


def test_hope_survives_a_level_where_every_other_face_fumbles():
    for dice in D20_STYLES:
        faces = judged(dice, -30, always_hope=True, deep_fumbles=True)
        assert Counter(faces) == {(CRITICAL, 20): 1, (FUMBLE, 0): 19}


def test_both_styles_give_each_outcome_result_flail_and_glory_as_many_faces():
    def tally(style, level):
        results = (style.judge(level, [face]) for face in FACES)
        return Counter(
            (result.outcome, result.rank, style.flail_hits_wielder(result), style.glory(result))
            for result in results
        )

    for options, level in product(EVERY_OPTION, range(-25, 46)):
        classic, roll_high = (style_named(dice, **options) for dice in D20_STYLES)
        assert tally(classic, level) == tally(roll_high, level), (options, level)


def test_a_flail_hits_its_wielder_on_a_result_of_1_and_so_never_above_level_20():
    classic, roll_high = map(style_named, D20_STYLES)
    for level in LEVELS:
        # At level 1 the only success is a critical.
        possible = 2 <= level <= 20
        assert faces_where(classic.flail_hits_wielder, classic, level) == [1] * possible
        hits = faces_where(roll_high.flail_hits_wielder, roll_high, level)
        assert hits == [21 - level] * possible


def test_glory_from_a_roll_is_its_result():
    for dice, level in product(D20_STYLES, LEVELS):
        style = style_named(dice)
        glory = [style.glory(style.judge(level, [face])) for face in FACES]
        assert glory == [result for _, result in TABLES[dice](level)]


def test_a_roll_is_explained_with_its_own_numbers():
    assert "18 + 3 = 21" in style_named("classic").read(23, [18])[1]
    assert style_named("classic").read(20, [18])[1] == "18, under 20"
    assert "9 + 15 = 24" in style_named("roll-high").read(15, [9])[1]
