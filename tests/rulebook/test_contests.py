from fractions import Fraction
from itertools import product

from icepool import d6, d20

from rulebook import judge
from rulebook.contests import Verdict, chances_to_win, decide
from rulebook.styles import style_named
from tests.rulebook.table import D20_STYLES, totalling

CLASSIC, ROLL_HIGH, THREE_D6 = map(style_named, ("classic", "roll-high", "3d6"))


def on_d20(*sides):
    return decide(CLASSIC, *(CLASSIC.judge(level, [face]) for level, face in sides))


def on_3d6(*sides):
    return decide(THREE_D6, *(THREE_D6.judge(level, totalling(total)) for level, total in sides))


def test_a_success_beats_a_failure():
    assert on_d20((10, 1), (10, 11)) == Verdict(winner=0)
    assert on_d20((10, 20), (10, 1)) == Verdict(winner=1)
    assert on_3d6((10, 10), (22, 17)) == Verdict(winner=0)


def test_the_higher_result_wins_and_the_loser_has_a_partial_success():
    assert on_d20((15, 12), (15, 7)) == Verdict(winner=0, partial=True)
    assert on_d20((15, 12), (25, 8)) == Verdict(winner=1, partial=True)


def test_a_critical_on_a_low_face_beats_any_plain_success():
    assert on_d20((2, 2), (20, 19)) == Verdict(winner=0, partial=True)


def test_equal_results_tie_and_so_do_two_criticals():
    assert on_d20((15, 7), (10, 7)) == Verdict(tie=True)
    assert on_d20((5, 5), (35, 19)) == Verdict(tie=True)


def test_two_failed_d20s_have_no_winner_and_are_no_tie():
    assert on_d20((10, 11), (10, 19)) == Verdict()
    assert on_d20((10, 11), (10, 20)) == Verdict()


def test_results_compare_across_the_two_styles():
    nine = judge("classic", 15, [9])
    for style in (CLASSIC, ROLL_HIGH):
        assert decide(style, nine, judge("roll-high", 15, [14])) == Verdict(tie=True)
        assert decide(style, nine, judge("roll-high", 15, [15])).winner == 1


def test_on_3d6_the_higher_margin_wins_with_no_partial_success():
    assert on_3d6((14, 10), (12, 10)) == Verdict(winner=0)
    assert on_3d6((8, 4), (16, 8)) == Verdict(winner=1)


def test_on_3d6_the_narrower_of_two_failures_wins():
    assert on_3d6((10, 14), (10, 11)) == Verdict(winner=1)


def test_on_3d6_equal_margins_tie():
    assert on_3d6((14, 12), (12, 10)) == Verdict(tie=True)
    assert on_3d6((10, 10), (12, 12)) == Verdict(tie=True)
    assert on_3d6((10, 12), (12, 14)) == Verdict(tie=True)


def test_two_knights_at_10_each_win_145_of_400_contests():
    # 10 × 10 against a failure, and 45 pairs of unequal successes.
    assert chances_to_win(CLASSIC, 10, 10) == (Fraction(145, 400), Fraction(145, 400))


def wins(ours, theirs):
    return (ours > theirs).probability(True), (theirs > ours).probability(True)


def test_d20_chances_to_win_agree_with_icepool():
    def results(level):
        if level >= 20:
            return d20.map(lambda face: min(face + level - 20, 20))
        return d20.map(lambda face: 20 if face == level else face if face < level else 0)

    dice = {level: results(level) for level in (-2, 1, 10, 19, 20, 27, 40)}
    for name, first, second in product(D20_STYLES, dice, dice):
        assert chances_to_win(style_named(name), first, second) == wins(dice[first], dice[second])


def test_3d6_chances_to_win_agree_with_icepool():
    def margins(level):
        def margin(total):
            succeeds = total <= 4 or total <= min(level, 16)
            return max(level - total, 0) if succeeds else min(level - total, -1)

        return (3 @ d6).map(margin)

    dice = {level: margins(level) for level in (-2, 3, 10, 15, 16, 22)}
    for first, second in product(dice, dice):
        assert chances_to_win(THREE_D6, first, second) == wins(dice[first], dice[second])
