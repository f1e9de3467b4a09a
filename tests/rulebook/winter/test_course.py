import pytest

from rulebook.checks import Mark
from rulebook.dice import D20
from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.rules import Rules
from rulebook.rulings import rulings_in_force
from rulebook.sheet import Kind, Sheet, Stat
from rulebook.winter.account import Ruling, Thrown
from rulebook.winter.effects import Healed, HorseLost
from rulebook.winter.figures import Step
from rulebook.winter.household import Steed
from tests.rulebook.table import scores_of
from tests.rulebook.winter.houses import CADOC, did, told, winter

BAYARD = (Steed(7, "Bayard", "Charger", 9),)


@pytest.mark.parametrize(
    ("preset", "order"),
    [
        (FIFTH, "SOLO CHECKS AGING UPKEEP STABLE CHILDBIRTH TRAINING GLORY ADVANCEMENT"),
        (
            SIXTH,
            "SOLO EVENT CHECKS UPKEEP AGING SQUIRES STABLE TRAINING GLORY ADVANCEMENT CHILDBIRTH",
        ),
        (GURPS, "SOLO CHECKS AGING UPKEEP STABLE CHILDBIRTH GLORY ADVANCEMENT"),
    ],
)
def test_each_preset_has_its_own_order(preset, order):
    names = order.split()
    assert [step.name for step in preset.winter.steps if step.name in names] == names
    assert (Step.TRAINING in preset.winter.steps) == ("TRAINING" in names)


def test_an_npc_only_ages_courts_and_has_children_and_is_asked_nothing():
    dice = {"Courtesy": 3, "marriage": 5, "childbirth": 1}
    course = winter(FIFTH, Step, dice, head=CADOC._replace(is_knight=False))
    assert course.done == (Step.AGING, Step.MARRIAGE, Step.CHILDBIRTH, Step.SURVIVAL)


def test_it_stops_at_the_first_missing_die_and_then_at_the_first_real_choice():
    house = {"marks": {"Sword": Mark.SLASH}, "horses": BAYARD}
    assert winter(FIFTH, Step, **house).awaited[2:4] == ("Sword", D20)
    assert winter(FIFTH, Step, {"Sword": 3}, **house).awaited.label == "Bayard"
    assert (
        winter(FIFTH, Step, {"Sword": 3, "Bayard": 9}, **house).awaited.key == "Training/training"
    )


@pytest.mark.parametrize(
    ("score", "face", "after"), [(10, 10, 10), (10, 11, 11), (22, 19, 22), (22, 20, 23)]
)
def test_a_tick_must_be_beaten_or_show_20(score, face, after):
    course = winter(
        FIFTH, [Step.CHECKS], {"Sword": face}, scores={"Sword": score}, marks={"Sword": Mark.SLASH}
    )
    assert course.sheet.score("Sword") == after


def test_a_20_that_does_not_beat_the_score_says_why_it_gains():
    house = {"scores": {"Sword": 22}, "marks": {"Sword": Mark.SLASH}}
    course = winter(FIFTH, [Step.CHECKS], {"Sword": 20}, **house)
    assert told(course) == ["✓ Sword 22: +1 [1d20: 20; a 20 always gains]"]


def test_each_side_of_a_pair_has_its_own_die_and_says_what_came_of_it():
    sheet = Sheet([Stat(Kind.TRAIT, "Just", 12, "Arbitrary", id=4)])
    marks = dict.fromkeys(("Just", "Arbitrary"), Mark.SLASH)
    course = winter(FIFTH, [Step.CHECKS], {"Just": 13, "Arbitrary": 8}, sheet=sheet, marks=marks)
    assert told(course) == [
        "✓ Just 12: +1 [1d20: 13; over 12]",
        "✓ Arbitrary 8: no gain [1d20: 8; not over 8]",
    ]


def test_marks_are_settled_before_levels_so_their_glory_counts():
    marks = {"Sword": Mark.CROSS, "Courtesy": Mark.SLASH, "Valorous": Mark.STAR}
    course = winter(GURPS, Step, scores={"Sword": 14, "Courtesy": 11}, marks=marks, glory=1931)
    assert (course.glory, course.rewarded.number, course.chips) == (2000, 2, 2)
    assert scores_of(course.sheet, "Valorous", "Cowardly") == (14, 6)


def test_only_a_star_has_a_drop_to_tell_of():
    course = winter(GURPS, [Step.CHECKS], marks={"Honor": Mark.CROSS})
    assert told(course) == ["X Honor 15: +30 Glory [twice the score in Glory]"]


def test_a_result_gives_its_dice_modifiers_and_row():
    course = winter(FIFTH, [Step.STABLE], {"Bayard": 4}, horses=BAYARD)
    assert told(course) == ["Bayard is lost [1d20: 4, −2 for age = 2; row 1–2]"]


def test_the_gms_ruling_replaces_a_result_and_says_so():
    rulings = {"Stable/horse#7": Ruling(3, "a good groom")}
    course = winter(FIFTH, [Step.STABLE], {"Bayard": 4}, horses=BAYARD, rulings=rulings)
    assert did(course, HorseLost) == []
    assert "= 2; the GM makes it 3 (a good groom); row 3–20" in told(course)[0]


def test_the_gms_own_event_table_can_take_glory_and_money_but_not_below_nothing():
    rows = [
        [1, 10, {"text": "Robbed", "glory": -50, "money": -480}],
        [11, 20, {"text": "Praised", "glory": 25, "money": 0}],
    ]
    rules = Rules.of(FIFTH, {"winter.events": {"dice": "1d20", "rows": rows}})
    results = [
        winter(FIFTH, [Step.EVENT], {"personal event": face}, rules=rules, glory=30, money=100)
        for face in (10, 11)
    ]
    assert [(each.glory, each.money) for each in results] == [(0, 0), (55, 100)]
    assert told(results[0])[0].startswith("Robbed (−30 Glory, −100d)")
    assert "it costs £480, but nobody goes into debt" in told(results[0])[0]


def test_wounds_heal_unless_the_gm_says_otherwise():
    assert did(winter(FIFTH, [Step.HEALING], wounds=9), Healed)
    assert not did(
        winter(FIFTH, [Step.HEALING], choices={"Healing/wounds": "stay"}, wounds=9), Healed
    )


def test_winters_rulings_are_listed_for_the_steps_and_rules_in_use():
    def listed(words, *rules):
        return any(words in each for each in rulings_in_force(Rules.of(*rules))["Winter"])

    assert (listed("Status sets", GURPS), listed("Status sets", FIFTH)) == (True, False)
    assert listed("lost horse", FIFTH)
    assert not listed("lost horse", FIFTH, {"winter.played.Stable": False})


def test_a_ruling_is_listed_even_if_its_step_is_the_only_one_played():
    only_stable = {f"winter.played.{step}": step is Step.STABLE for step in FIFTH.winter.steps}
    assert (
        "A lost horse isn't replaced." in rulings_in_force(Rules.of(FIFTH, only_stable))["Winter"]
    )


def test_the_news_is_what_changes_the_house_and_each_glory_level():
    steps, horses = [Step.AGING, Step.STABLE, Step.ADVANCEMENT], (*BAYARD, Steed(8, "Ash", "", 5))
    course = winter(FIFTH, steps, {"Bayard": 4, "Ash": 4}, horses=horses, glory=2000)
    news = [line.text for each in course.chapters for line in each.lines if line.news]
    assert news == ["Bayard is lost", "Glory Level 2 brings 1 bonus point"]


def test_a_die_that_has_come_to_mean_something_else_is_flagged_until_the_gm_rules_on_it():
    house = {"horses": BAYARD, "thrown": {"Stable/horse#7/1d20": Thrown((4,), level=0)}}
    assert len(winter(FIFTH, [Step.STABLE], **house).turned) == 1
    rulings = {"Stable/horse#7": Ruling(2, "so be it")}
    assert winter(FIFTH, [Step.STABLE], rulings=rulings, **house).turned == ()


def test_a_die_seals_the_choice_that_led_to_it_unless_that_has_to_be_made_again():
    def sealed(choice):
        choices, thrown = {"Training/training": choice}, {"Training/points/1d6": Thrown((3,), 0)}
        course = winter(FIFTH, [Step.TRAINING], {}, choices, thrown=thrown)
        return course.questions["Training/training"].sealed

    assert (sealed("points"), sealed("Juggling+1")) == (True, False)
