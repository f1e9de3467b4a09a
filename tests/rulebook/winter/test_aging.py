import pytest

from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.sheet import Sheet
from rulebook.winter.effects import Death, SquireLeft
from rulebook.winter.figures import Step
from rulebook.winter.household import Member
from tests.rulebook.table import scores_of
from tests.rulebook.winter.houses import did, told, winter

ATTRIBUTES = ("SIZ", "DEX", "STR", "CON", "APP")
VERDICT = "Aging/character#1"


def aged(preset, dice, scores=None, verdict=None, age=34):
    choices = {VERDICT: verdict} if verdict else {}
    return winter(preset, [Step.AGING], dice, choices, scores=scores, age=age)


@pytest.mark.parametrize("preset", [FIFTH, SIXTH, GURPS])
def test_aging_starts_on_turning_35(preset):
    assert aged(preset, {}, age=33).awaited is None
    assert aged(preset, {}, age=34).awaited.step is Step.AGING


@pytest.mark.parametrize(("total", "rolls"), [*enumerate([4, 3, 2, 1, 0, 0, 0, 1, 2, 3, 4], 2)])
def test_2d6_gives_the_number_of_stat_loss_rolls(total, rolls):
    assert aged(FIFTH, {"aging": total, "stat loss": [1] * 9}).sheet.score("SIZ") == 12 - rolls


@pytest.mark.parametrize(("face", "lost"), [*enumerate([*ATTRIBUTES, None], 1)])
def test_a_stat_loss_roll_names_the_attribute(face, lost):
    sheet = aged(FIFTH, {"aging": 5, "stat loss": face}, {"CON": 12}).sheet
    assert scores_of(sheet, *ATTRIBUTES) == tuple(12 - (name == lost) for name in ATTRIBUTES)


@pytest.mark.parametrize(("dex", "bedridden"), [(5, False), (4, True)])
def test_in_5th_an_attribute_of_3_is_bedridden(dex, bedridden):
    course = aged(FIFTH, {"aging": 5, "stat loss": 2}, {"DEX": dex})
    assert any("bedridden" in line for line in told(course)) == bedridden


def test_an_attribute_of_0_is_death_but_only_by_the_gms_word():
    waiting, dies, spared = (
        aged(FIFTH, {"aging": 5, "stat loss": 2}, {"DEX": 1}, verdict)
        for verdict in (None, "dies", "spared")
    )
    assert (waiting.awaited.for_gm, waiting.awaited.suggest, waiting.dies) == (True, None, False)
    assert dies.dies
    assert (spared.dies, spared.sheet.score("DEX")) == (False, 1)


def test_the_dead_go_no_further():
    dice = {"aging": 5, "stat loss": 2}
    course = winter(FIFTH, Step, dice, {VERDICT: "dies"}, scores={"DEX": 1}, age=60)
    assert (course.awaited, course.chapters[-1].step) == (None, Step.AGING)


def test_the_children_of_the_dead_still_roll_to_survive():
    house = {"scores": {"DEX": 1}, "age": 60, "children": (Member(9, "Nest", 2),)}
    course = winter(FIFTH, Step, {"aging": 5, "stat loss": 2}, {VERDICT: "dies"}, **house)
    assert (course.dies, course.awaited.label) == (True, "Nest")


def test_in_6th_losses_past_5_fall_on_con():
    course = aged(SIXTH, {"aging": 4, "stat loss": [2, 2]}, {"DEX": 6})
    assert scores_of(course.sheet, "DEX", "CON") == (5, 14)


def test_in_6th_a_con_of_6_is_not_yet_failing():
    assert aged(SIXTH, {"aging": 7}, {"CON": 6}).awaited is None


def test_someone_with_no_sheet_only_gains_the_year():
    assert told(winter(GURPS, [Step.AGING], sheet=Sheet([]), age=60)) == ["Turns 61 []"]
    assert winter(FIFTH, [Step.AGING], sheet=Sheet([]), age=60).awaited is None


def test_one_whose_health_fails_does_not_die_again_of_a_spent_attribute():
    course = aged(SIXTH, {"aging": 7, "failing health": 6}, {"CON": 5, "APP": 0}, "dies")
    assert did(course, Death) == [Death(1)]


def test_in_6th_con_itself_falls_past_5():
    course = aged(SIXTH, {"aging": 5, "stat loss": 4}, {"CON": 5})
    assert told(course)[-1] == "CON 5 → 4 [1d6: 4; row 4]"


@pytest.mark.parametrize(("con", "face", "dies"), [(6, 6, False), (5, 5, False), (5, 6, True)])
def test_in_6th_a_d6_over_a_failing_con_is_death(con, face, dies):
    assert aged(SIXTH, {"aging": 7, "failing health": face}, {"CON": con}, "dies").dies == dies


@pytest.mark.parametrize(
    ("health", "total", "lost"),
    [(12, 12, 0), (12, 13, 1), (12, 16, 1), (12, 17, 2), (18, 17, 2), (5, 15, 2)],
)
def test_in_gurps_each_attribute_gets_a_roll_of_ht(health, total, lost):
    course = aged(GURPS, {"HT": [3, total, 3, 3]}, {"HT": health})
    assert scores_of(course.sheet, "ST", "DX", "Sword") == (12, 12 - lost, 7 - lost)


def test_squires_leave_on_turning_21():
    squires = Member(5, "Beli", 19), Member(6, "Rhun", 20)
    assert did(winter(SIXTH, [Step.SQUIRES], squires=squires), SquireLeft) == [SquireLeft(6)]
