"""Results that take no dice are the GM's to override too."""

import pytest

from rulebook.checks import Mark
from rulebook.glory import Level
from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.winter.account import Ruling
from rulebook.winter.figures import Step
from rulebook.winter.household import Carried
from tests.rulebook.table import scores_of
from tests.rulebook.winter.houses import told, winter


def ruled(preset, step, values, dice=None, choices=None, **house):
    rulings = {f"{step}/{key}": Ruling(value, "mercy") for key, value in values.items()}
    course = winter(preset, [step], dice, choices, rulings=rulings, **house)
    assert rulings.keys() <= {line.lever for each in course.chapters for line in each.lines}
    return course


def test_each_gain_of_a_glory_level():
    gains = {"chip": 9, "skill point": 0, "attribute point": 0, "Reputation point": 2}
    values = {f"level/4/{unit}": amount for unit, amount in gains.items()}
    course = ruled(GURPS, Step.ADVANCEMENT, values, glory=4000, rewarded=Level(3, 3000))
    assert (course.awaited, course.chips, course.reputation) == (None, 9, 2)
    assert course.carried.saved == {"advantage point": 5}


def test_the_one_gain_of_a_thousand_glory():
    course = ruled(FIFTH, Step.ADVANCEMENT, {"level/2/bonus point": 3}, glory=2000)
    assert course.awaited.title == "3 bonus points to spend"


def test_the_drop_of_a_star_apart_from_its_glory():
    marks = dict.fromkeys(("Valorous", "Honor"), Mark.STAR)
    course = ruled(GURPS, Step.CHECKS, {"Valorous/drop": 0}, marks=marks)
    assert (*scores_of(course.sheet, "Valorous", "Honor"), course.glory) == (15, 14, 1060)
    assert [check.step for check in course.checks] == [0, -1]


def test_recovery_from_wasting_which_then_waits_for_another_year():
    carried = Carried(wasted={"SIZ": 3, "STR": 1})
    course = ruled(SIXTH, Step.UPKEEP, {"recover/SIZ": 1}, carried=carried)
    assert (scores_of(course.sheet, "SIZ", "STR"), course.carried.wasted) == ((13, 13), {"SIZ": 2})


def test_being_bedridden():
    course = ruled(FIFTH, Step.AGING, {"bedridden": 0}, {"aging": 7}, scores={"STR": 3}, age=60)
    assert told(course)[-1].startswith("Set aside: Cadoc is bedridden")


def test_the_skill_points_of_a_years_training():
    course = ruled(SIXTH, Step.TRAINING, {"points": 2}, None, {"Training/training": "points"})
    assert course.awaited.title == "Skill point 1 of 2"


@pytest.mark.parametrize(("value", "points"), [(0, 2), (9, 7)])
def test_an_override_that_the_dice_could_not_show_counts_as_the_nearest_they_can(value, points):
    dice, choices = {"skill points": 3}, {"Training/training": "points"}
    course = ruled(FIFTH, Step.TRAINING, {"points": value}, dice, choices)
    assert course.awaited.title == f"Skill point 1 of {points}"
