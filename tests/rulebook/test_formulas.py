"""The numbers inside the rules' formulas are a GM's to change, like any other figure."""

import pytest

from rulebook.creation.drafts import Draft, review
from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind, Sheet, Stat
from rulebook.winter.effects import ArmourWorn
from rulebook.winter.figures import Running, Step
from rulebook.winter.household import Carried, Harness, Land, Steed
from tests.rulebook.table import scores_of, sheet_of
from tests.rulebook.whims import changed
from tests.rulebook.winter.houses import ENID, POUND, did, offered, told, winter

HALF_AND_ONE = {"divisor": 2, "plus": 1}
SWING = {"one_die_at": 8, "each_point": 2, "each_point_under": 0, "a_die": 5}


@pytest.mark.parametrize(
    ("preset", "key", "name", "value"),
    [
        (FIFTH, "hit_points", "Hit points", 15),
        (FIFTH, "hit_points", "Unconscious", 4),
        (FIFTH, "damage", "Damage", "13d6"),
        (FIFTH, "healing_rate", "Healing rate", 15),
        (FIFTH, "move", "Move", 13),
        (FIFTH, "unconscious", "Unconscious", 15),
        (FIFTH, "knockdown", "Knockdown", 7),
        (FIFTH, "major_wound", "Major wound", 9),
        (SIXTH, "healing_rate", "Healing rate", 9),
        (GURPS, "hit_points", "Hit points", 7),
        (GURPS, "dodge", "Dodge", 13),
        (GURPS, "block", "Block", 4),
    ],
)
def test_derived_values(preset, key, name, value):
    rules = Rules.of(preset, changed(preset, f"derived.{key}", **HALF_AND_ONE))
    assert rules.derived(sheet_of(preset))[name] == value


def test_a_swords_damage_in_gurps():
    rules = Rules.of(GURPS, {"derived.damage": SWING})
    damage = [rules.derived(sheet_of(GURPS, ST=each))["Damage"] for each in (6, 9, 12)]
    assert damage == ["1d", "1d+2", "2d+3"]


def test_the_skills_that_come_from_attributes_in_6th():
    third = {"divisor": 3, "plus": 1, "rounding": "down"}
    keys = ("DEX", "APP", "STR")
    rules = Rules.of(SIXTH, {f"start.formulas.{key}": third for key in keys})
    sheet = rules.preset.starting_sheet(SeededDice(0))
    assert scores_of(sheet, "Sword", "Orate", "Brawling") == (5, 5, 5)


@pytest.mark.parametrize(
    ("preset", "figures", "answers", "name", "gain"),
    [
        (GURPS, {"love_bonus": 10}, {"birth-order": 2}, "Love (Family)", 3),
        (GURPS, {"further_training": 2}, {"skills": {"Sword": 3}}, "Sword", 2),
        (FIFTH, {"other_raise": 3}, {"raises": ["Honor"]}, "Honor", 2),
        (SIXTH, {"other_raise": 2}, {"years": {"Honor": 2}}, "Honor", 2),
    ],
)
def test_the_steps_of_making_a_knight(preset, figures, answers, name, gain):
    house_rules = {f"creation.{key}": value for key, value in figures.items()}
    book, house = (
        review(Rules.of(preset, each), Draft(1, answers=answers)).knight.sheet.score(name)
        for each in ({}, house_rules)
    )
    assert house - book == gain


def housed(preset, step, figures, *given, **house):
    rules = Rules.of(preset, {f"winter.{key}": value for key, value in figures.items()})
    return winter(preset, [step], *given, rules=rules, **house)


def test_what_each_year_counts_for_in_winter():
    horse = {"horses": (Steed(7, "Bayard", "Charger", 9),)}
    stable = housed(FIFTH, Step.STABLE, {"stable.each_year": -3}, {"Bayard": 9}, **horse)
    assert "−6 for age" in told(stable)[0]
    figures, wife = {"family.conception.each_year": -2}, ENID._replace(age=37)
    assert (
        "−4 for age" in told(housed(SIXTH, Step.CHILDBIRTH, figures, {"CON": 15}, spouse=wife))[1]
    )
    suit = {"Courtesy": 3, "marriage": 1}, {"Marriage/suit": "marry"}
    waited = {"carried": Carried(years_waited=2)}
    wed = housed(GURPS, Step.MARRIAGE, {"family.for_waiting": 4}, *suit, **waited)
    assert "+8 for waiting" in " ".join(told(wed))


def test_what_age_and_want_take():
    dice = {"aging": 4, "stat loss": [1, 2]}
    aged = housed(SIXTH, Step.AGING, {"aging.decline.points": 3}, dice, scores={"DEX": 6}, age=40)
    assert scores_of(aged.sheet, "SIZ", "DEX") == (9, 5)
    figures = {"upkeep.armour_lost": 2, "upkeep.health_lost": 3, "upkeep.wasting": 4}
    house = {"manors": (Land(3, "Stony Field", 3 * POUND),), "armour": Harness(4, "Mail", 10)}
    poor = housed(SIXTH, Step.UPKEEP, figures, {"CON": 19}, **house)
    assert (did(poor, ArmourWorn), scores_of(poor.sheet, "CON", "APP")) == (
        [ArmourWorn(4, 2)],
        (12, 8),
    )


def test_training_moves_a_stat_by_the_houses_step_but_not_past_its_cap():
    figures = {"training.skill_step": 3, "training.other_step": 2}
    course = housed(
        FIFTH, Step.TRAINING, figures, scores={"Lance": 19, "STR": 17, "Hospitality": 1}
    )
    wanted = {"Sword 10 → 13", "Lance 19 → 20", "STR 17 → 18", "Honor 15 → 17", "Honor 15 → 13"}
    assert wanted | {"Hospitality 1 → 0"} <= offered(course.awaited)


def test_glory_for_each_pound_of_land():
    rules, manors = Rules.of(FIFTH, {"winter.glory.land_a_pound": 5}), (Land(3, "Ham", 6 * POUND),)
    assert winter(FIFTH, [Step.UPKEEP, Step.GLORY], rules=rules, manors=manors).glory == 1030


def test_a_house_can_allow_two_choices_of_training():
    choices = {"Training/training": "Sword+1", "Training/training 2": "points"}
    choices |= {f"Training/point 2/{nth}": "Orate+1" for nth in range(1, 4)}
    rules = Rules.of(FIFTH, {"winter.training.choices": 2})
    course = winter(FIFTH, [Step.TRAINING], {"skill points": 2}, choices, rules=rules)
    assert (course.awaited, scores_of(course.sheet, "Sword", "Orate")) == (None, (11, 6))
    assert course.questions["Training/training 2"].title == "This year’s training, 2 of 2"


def test_a_house_can_roll_twice_against_age_and_die_of_it_sooner():
    rules = Rules.of(GURPS, {"winter.aging.wear.rolls": 2, "winter.aging.dead_at": 10})
    dice, spared = {"HT": [14, 14, *[9] * 6]}, {"Aging/character#1": "spared"}
    course = winter(GURPS, [Step.AGING], dice, spared, rules=rules, age=40)
    assert "Cadoc is at death’s door of old age [ST is 10]" in told(course)
    assert (course.awaited, course.sheet.score("ST")) == (None, 11)


def test_a_house_can_double_the_glory_of_fame():
    rules = Rules.of(FIFTH, {"winter.glory.fame_a_point": 2})
    course = winter(FIFTH, [Step.GLORY], rules=rules, scores={"Valorous": 17, "Hate (Saxons)": 3})
    assert course.glory == 1000 + 2 * 17


def test_a_house_chooses_the_attributes_that_waste():
    rules = Rules.of(SIXTH, {"winter.upkeep.wasted": "dex"})
    manors = (Land(3, "Ham", 3 * POUND),)
    course = winter(SIXTH, [Step.UPKEEP], {"CON": 2}, rules=rules, manors=manors)
    assert scores_of(course.sheet, "DEX", "STR") == (11, 12)


def test_a_skills_raise_costs_the_houses_chips_in_winter_too():
    rules = Rules.of(GURPS, changed(GURPS, "start.skills.Awareness", chips=2))
    course = winter(GURPS, [Step.ADVANCEMENT], rules=rules, glory=2000)
    assert "Awareness 12 → 13 (and 2 chips)" in offered(course.awaited)


def test_a_new_knights_skill_points_follow_those_of_the_first_glory_level():
    rules = Rules.of(GURPS, changed(GURPS, "advancement.skill point.1", amount=6))
    assert review(rules, Draft(1)).page("skills").questions[0].total == 15 - 2 + 6


def test_a_knights_own_skill_can_share_its_name_with_a_new_knights_passion():
    rules = Rules.of(GURPS, {"start.passions.Amor": 5})
    sheet = Sheet([*sheet_of(GURPS).stats, Stat(Kind.SKILL, "Amor", 9)])
    course = winter(GURPS, [Step.ADVANCEMENT], rules=rules, glory=2000, sheet=sheet)
    assert "Amor 9 → 10" in offered(course.awaited)


def test_damage_stops_at_40_dice():
    rules = Rules.of(FIFTH, changed(FIFTH, "derived.damage", divisor=1, plus=20))
    assert rules.derived(sheet_of(FIFTH))["Damage"] == "40d6"


def test_a_grade_of_upkeep_must_cost_more_than_the_one_below():
    with pytest.raises(Refusal, match="cost"):
        Rules.of(FIFTH, changed(FIFTH, "winter.upkeep.grades.Rich", cost="£6"))


def test_without_upkeep_a_grade_that_counts_each_year_running_counts_once():
    ordinary = changed(FIFTH, "winter.upkeep.grades.Ordinary", horses=-2, running=Running.ALL)
    house = {"rules": Rules.of(FIFTH, ordinary), "horses": (Steed(7, "Bayard", "Charger", 5),)}
    assert "−2 Ordinary = 7" in told(winter(FIFTH, [Step.STABLE], {"Bayard": 9}, **house))[0]


def test_an_adventures_usual_glory_can_be_one_figure():
    rules = Rules.of(FIFTH, {"glory.adventure": {"least": 100, "most": 100}})
    assert str(rules.preset.glory.adventure) == "100"


def test_a_knight_lives_as_well_as_a_generous_lord_pays_for():
    assert housed(FIFTH, Step.UPKEEP, {"upkeep.keep": "£9"}).carried.grade == "Rich"


def test_where_points_cannot_be_saved_those_left_over_are_lost():
    held = Carried(saved={"advantage point": 5})
    assert (
        housed(GURPS, Step.ADVANCEMENT, {"saves_points": False}, carried=held).carried.saved == {}
    )
