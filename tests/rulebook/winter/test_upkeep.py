import pytest

from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.winter.account import Ruling
from rulebook.winter.effects import ArmourWorn, HorseLost, HorseWeakened, Paid, SquireLeft
from rulebook.winter.figures import Step
from rulebook.winter.household import Carried, Harness, Land, Member, Steed
from tests.rulebook.table import scores_of
from tests.rulebook.winter.houses import ENID, POUND, did, offered, told, winter

TISBURY = (Land(3, "Tisbury", 6 * POUND),)
BAYARD = Steed(7, "Bayard", "Charger", 7)


def living(preset, pounds, steps=(), dice=None, **house):
    choices, dice = {"Upkeep/spending": str(pounds * POUND)}, {"CON": 1, **(dice or {})}
    house = {"manors": TISBURY, "money": 20 * POUND} | house
    return winter(preset, [Step.UPKEEP, *steps], dice, choices, **house)


@pytest.mark.parametrize(
    ("pounds", "grade"),
    [
        *((2, "Impoverished"), (3, "Poor"), (5, "Poor"), (6, "Ordinary")),
        *((8, "Ordinary"), (9, "Rich"), (12, "Rich"), (13, "Superlative")),
        (20, "Superlative"),
    ],
)
def test_spending_sets_the_grade(pounds, grade):
    course = living(FIFTH, pounds)
    assert (course.carried.grade, course.money) == (grade, (26 - pounds) * POUND)


def test_a_manor_pays_for_ordinary_living_on_its_own_account():
    paid = did(winter(FIFTH, [Step.UPKEEP], manors=TISBURY), Paid)
    assert [(each.pence, each.manor) for each in paid] == [(6 * POUND, 3), (-6 * POUND, None)]


def test_a_lord_keeps_the_landless_and_only_what_can_be_paid_is_offered():
    course = winter(FIFTH, [Step.UPKEEP], choices={"Upkeep/spending": "3120"}, money=POUND)
    assert offered(course.questions["Upkeep/spending"]) == {"Ordinary, £6", "Ordinary, £7"}
    assert (course.carried.grade, course.money) == ("Ordinary", POUND)


@pytest.mark.parametrize(
    ("status", "grade"),
    [
        (-2, "Impoverished"),
        (-1, "Poor"),
        (0, "Ordinary"),
        (2, "Ordinary"),
        (3, "Rich"),
        (5, "Superlative"),
    ],
)
def test_in_gurps_status_sets_the_grade_for_nothing(status, grade):
    course = winter(GURPS, [Step.UPKEEP], {"HT": 3}, status=status, manors=TISBURY)
    assert (course.carried.grade, course.money) == (grade, 6 * POUND)


@pytest.mark.parametrize(
    ("preset", "pounds", "grade", "modifiers"),
    [
        (FIFTH, 0, "Impoverished", ("−15", "−15", "−15")),
        (FIFTH, 3, "Poor", ("−9", "−5", "−9")),
        (FIFTH, 9, "Rich", (None, "+3", "+1")),
        (FIFTH, 13, "Superlative", ("+2", "+5", "+3")),
        (SIXTH, 3, "Poor", ("−1", "−1", "−1")),
    ],
)
def test_a_third_year_at_a_grade_bears_on_horses_birth_and_children(
    preset, pounds, grade, modifiers
):
    course = living(
        preset,
        pounds,
        [Step.STABLE, Step.CHILDBIRTH, Step.SURVIVAL],
        {"Bayard": 20, "childbirth": 1, "CON": [1, 19], "Nest": 20},
        horses=(BAYARD,),
        spouse=ENID,
        children=(Member(9, "Nest", 2),),
        carried=Carried(grade=grade, years_running=2),
    )
    rolls = [line for line in told(course) if line.startswith(("Bayard", "No birth", "Nest"))]
    for line, modifier in zip(rolls, modifiers, strict=True):
        assert f"{modifier} {grade}" in line if modifier else grade not in line


def test_in_6th_impoverishment_counts_once_for_each_year_running():
    house = {"spouse": ENID, "carried": Carried(grade="Impoverished", years_running=2)}
    course = living(SIXTH, 0, [Step.CHILDBIRTH], {"CON": [1, 19]}, **house)
    assert "CON 13, −3 Impoverished for 3 years" in told(course)[-1]


@pytest.mark.parametrize(("face", "con"), [(15, 15), (16, 14)])
def test_impoverishment_wears_armour_and_tries_con(face, con):
    course = living(FIFTH, 2, dice={"CON": face}, armour=Harness(4, "Mail", 10))
    assert (did(course, ArmourWorn), course.sheet.score("CON")) == ([ArmourWorn(4)], con)
    assert not did(living(FIFTH, 3, armour=Harness(4, "Mail", 10)), ArmourWorn)


def test_want_takes_no_attribute_below_1_and_no_armour_below_0():
    house = {"scores": {"CON": 1, "STR": 1, "APP": 0}, "armour": Harness(4, "Rags", 0)}
    course = living(SIXTH, 0, dice={"CON": 19}, **house)
    assert scores_of(course.sheet, "CON", "STR", "APP") == (1, 1, 0)
    assert did(course, ArmourWorn) == []


def test_in_6th_want_wastes_the_body_until_an_ordinary_year():
    carried, scores, seen = Carried(), {}, []
    for pounds in (3, 3, 0, 0, 6):
        course = living(SIXTH, pounds, carried=carried, scores=scores)
        carried = course.carried
        scores = {name: course.sheet.score(name) for name in ("SIZ", "STR", "APP", "Honor")}
        seen.append(tuple(scores.values()))
    assert seen == [
        (11, 11, 11, 15),
        (11, 11, 11, 15),
        (10, 10, 10, 13),
        (9, 9, 9, 11),
        (12, 12, 12, 11),
    ]


def test_the_gm_can_set_aside_each_loss_that_want_brings():
    subjects = ("armour", "waste/SIZ", "character#5", "horse#7")
    rulings = {f"Upkeep/{each}": Ruling(0, "alms") for each in subjects}
    rulings["Upkeep/honor"] = Ruling(1, "alms")
    house = {
        "horses": (BAYARD,),
        "squires": (Member(5, "Beli", 15),),
        "armour": Harness(4, "Mail", 10),
    }
    course = living(
        SIXTH, 0, [Step.STABLE], {"Bayard": 20}, rulings=rulings, scores={"Honor": 15}, **house
    )
    assert did(course, (ArmourWorn, SquireLeft, HorseLost)) == []
    assert (course.sheet.score("Honor"), course.carried.wasted) == (14, {"STR": 1, "APP": 1})
    assert "Set aside: Mail 10 → 9 [Impoverished; the GM makes it void (alms)]" in told(course)
    assert told(course)[-1].startswith("Bayard is sound")


def test_a_squire_whom_want_drives_off_does_not_leave_again_at_21():
    course = living(SIXTH, 0, [Step.SQUIRES], squires=(Member(5, "Beli", 20),))
    assert did(course, SquireLeft) == [SquireLeft(5)]


def test_in_6th_impoverishment_takes_the_squire_and_the_horses():
    course = living(SIXTH, 0, [Step.STABLE], horses=(BAYARD,), squires=(Member(5, "Beli", 15),))
    assert did(course, (SquireLeft, HorseLost)) == [SquireLeft(5), HorseLost(7)]
    assert scores_of(course.sheet, "Honor") == (13,)


@pytest.mark.parametrize(
    ("age", "face", "lost"),
    [(5, 2, True), (7, 2, True), (7, 3, False), (8, 3, True), (8, 4, False), (30, 20, True)],
)
def test_in_5th_a_horse_is_lost_on_2_or_less(age, face, lost):
    course = winter(FIFTH, [Step.STABLE], {"Bayard": face}, horses=(BAYARD._replace(age=age),))
    assert bool(did(course, HorseLost)) == lost


@pytest.mark.parametrize(
    ("face", "riding", "fate"),
    [
        (1, 0, [HorseLost]),
        (2, 6, []),
        (2, 20, [HorseLost]),
        (2, 5, [HorseWeakened]),
        (2, 7, [HorseWeakened]),
        (3, 0, []),
    ],
)
def test_in_6th_only_war_horses_roll_and_a_2_calls_for_horsemanship(face, riding, fate):
    horses = BAYARD, Steed(8, "Dobbin", "Rouncy", 20)
    dice = {"Bayard": face, "Horsemanship": riding}
    course = winter(SIXTH, [Step.STABLE], dice, scores={"Horsemanship": 6}, horses=horses)
    assert did(course, object) == [kind(7) for kind in fate]
