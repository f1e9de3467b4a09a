"""Each age and range in winter's rules, tried on both sides of its edge."""

import pytest

from rulebook.dice import Dice
from rulebook.presets import FIFTH
from rulebook.winter.effects import Arrival, Wedding
from rulebook.winter.figures import Step
from rulebook.winter.household import Member, Relative
from tests.rulebook.winter.houses import CADOC, ENID, did, winter


def courted(dice, **house):
    choices = {"Marriage/suit": "marry"}
    return winter(FIFTH, [Step.MARRIAGE], {"Courtesy": 3} | dice, choices, **house)


@pytest.mark.parametrize(("age", "born"), [(15, []), (16, [0]), (50, [0]), (51, []), (None, [0])])
def test_a_mother_is_from_16_to_50_and_her_newborn_is_0(age, born):
    course = winter(FIFTH, [Step.CHILDBIRTH], {"childbirth": 14}, spouse=ENID._replace(age=age))
    assert [child.person.age for child in did(course, Arrival)] == born


@pytest.mark.parametrize(("age", "marries"), [(15, False), (16, True)])
def test_kin_marry_from_16(age, marries):
    relatives = (Relative(Member(5, "Beli", age, "man")),)
    course = winter(FIFTH, [Step.KIN], {"family event": 3}, relatives=relatives)
    assert bool(did(course, Wedding)) == marries


@pytest.mark.parametrize(("age", "marries"), [(15, False), (16, True)])
def test_a_knight_courts_from_16(age, marries):
    assert bool(did(courted({"marriage": 5, "dowry": 2}, age=age), Wedding)) == marries


@pytest.mark.parametrize(("knight", "spouse"), [(24, 24), (26, 25)])
def test_a_spouse_from_the_table_is_the_knights_age_or_25(knight, spouse):
    course = courted({"marriage": 5, "dowry": 2}, head=CADOC._replace(age=knight), age=knight)
    assert [each.person.age for each in did(course, Arrival)] == [spouse]


@pytest.mark.parametrize(
    ("face", "dice"), [(4, "1d3+6"), (7, "1d6"), (17, "1d6+3"), (19, "1d6+6"), (20, "2d6+6")]
)
def test_the_dice_of_a_dowry(face, dice):
    assert courted({"marriage": face}).awaited.dice == Dice.parse(dice)


def test_the_gm_overrides_a_roll_within_what_its_dice_can_show():
    levers = courted({"marriage": 20, "dowry": 2}).levers.values()
    assert [(each.least, each.most) for each in levers if each.label == "dowry"] == [(8, 18)]


def test_a_choice_that_a_later_die_seals_is_offered_from_the_first_step():
    course = winter(FIFTH, [Step.AGING, Step.CHILDBIRTH, Step.SURVIVAL], spouse=ENID, age=40)
    assert course.awaited.step is Step.AGING
    assert [line.question.partition("/")[0] for line in course.in_time] == [Step.CHILDBIRTH]


def test_a_choice_is_no_longer_ahead_once_its_step_has_come():
    course = winter(FIFTH, [Step.CHILDBIRTH], spouse=ENID)
    assert (course.awaited.step, course.in_time) == (Step.CHILDBIRTH, ())
