from itertools import product

from rulebook import Outcome
from rulebook.checks import Mark, Marks
from rulebook.presets import FIFTH, GURPS
from rulebook.sheet import Kind, Sheet, Stat
from tests.rulebook.table import CRITICAL, FAILURE, FUMBLE, SUCCESS, no_dice, scores_of, sheet_of

MARKS = Marks()


def settle(sheet, **marks):
    return MARKS.settle(sheet, marks, no_dice)


def test_every_roll_marks_the_stat_that_was_rolled():
    signs = {SUCCESS: "/", FAILURE: "/", CRITICAL: "X", FUMBLE: "✳"}
    for name, outcome in product(("Sword", "ST", "Honor", "Valorous", "Cowardly"), Outcome):
        marked, mark = MARKS.earned(sheet_of(GURPS), name, outcome)
        assert (marked, MARKS.signs[mark]) == (name, signs[outcome])


def test_a_failure_leaves_an_earlier_cross_standing():
    assert max(Mark.of(CRITICAL), Mark.of(FAILURE)) is Mark.CROSS


def test_a_star_replaces_both_other_marks_and_without_it_the_cross_returns():
    earned = [Mark.of(outcome) for outcome in (SUCCESS, CRITICAL, FUMBLE)]
    assert max(earned) is Mark.STAR
    assert max(earned[:-1]) is Mark.CROSS


def test_marks_pay_the_score_or_twice_it_and_a_star_then_costs_a_point():
    sheet = sheet_of(GURPS, Sword=14, Courtesy=11, Valorous=15)
    settled = settle(sheet, Sword=Mark.CROSS, Courtesy=Mark.SLASH, Valorous=Mark.STAR)
    assert settled.glory == 69
    assert scores_of(settled.sheet, "Sword", "Courtesy", "Valorous", "Cowardly") == (14, 11, 14, 6)


def test_all_glory_is_counted_before_any_score_drops():
    assert settle(sheet_of(GURPS, Sword=14), DX=Mark.STAR, Sword=Mark.SLASH).glory == 24 + 14
    assert settle(sheet_of(GURPS), Valorous=Mark.STAR, Cowardly=Mark.SLASH).glory == 30 + 5


def test_stars_on_both_sides_of_a_pair_pay_twice_and_cancel():
    settled = settle(sheet_of(GURPS), Valorous=Mark.STAR, Cowardly=Mark.STAR)
    assert settled.glory == 40
    assert scores_of(settled.sheet, "Valorous", "Cowardly") == (15, 5)


def test_a_starred_skill_also_follows_its_starred_attribute_down():
    settled = settle(sheet_of(GURPS, Sword=14), DX=Mark.STAR, Sword=Mark.STAR)
    assert scores_of(settled.sheet, "DX", "Sword") == (11, 12)


def test_a_star_takes_no_score_below_0():
    settled = settle(sheet_of(FIFTH, Valorous=20), Axe=Mark.STAR, Cowardly=Mark.STAR)
    assert settled.glory == 0
    assert scores_of(settled.sheet, "Axe", "Cowardly", "Valorous") == (0, 0, 20)
    assert [line.step for line in settled.lines] == [0, 0]


def test_a_mark_on_a_stat_that_has_left_the_sheet_pays_nothing():
    assert settle(sheet_of(GURPS), Juggling=Mark.CROSS).lines == ()


def test_a_directed_trait_is_a_modifier_and_takes_no_mark():
    sheet = Sheet([*sheet_of(GURPS).stats, Stat(Kind.DIRECTED, "Wary", 5, base="Suspicious")])
    assert settle(sheet, Wary=Mark.CROSS).lines == ()
    assert MARKS.earned(sheet, "Wary", CRITICAL) is None
