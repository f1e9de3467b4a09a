"""Training, yearly Glory and advancement."""

import pytest

from rulebook.glory import Level
from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.rules import Rules
from rulebook.sheet import Kind, Sheet, Stat
from rulebook.winter.effects import Advantage, Earned
from rulebook.winter.figures import Step
from rulebook.winter.household import Carried, Land
from tests.rulebook.table import scores_of, sheet_of
from tests.rulebook.winter.houses import POUND, did, offered, told, winter

TRAINING = "Training/training"
CHIVALROUS = dict.fromkeys(("Energetic", "Generous", "Just", "Merciful", "Modest"), 13)


def can_train(preset, name, score, **house):
    question = winter(preset, [Step.TRAINING], scores={name: score}, **house).awaited
    return f"{name} {score} → {score + 1}" in offered(question)


def points(unit, *answers):
    return {f"Advancement/{unit} point/{nth}": each for nth, each in enumerate(answers, 1)}


@pytest.mark.parametrize(
    ("name", "cap"),
    [("Sword", 20), ("Just", 19), ("Cruel", 19), ("Honor", 20), ("STR", 18), ("CON", 21)],
)
def test_training_stops_at_each_cap(name, cap):
    assert can_train(FIFTH, name, cap - 1)
    at_the_cap = offered(winter(FIFTH, [Step.TRAINING], scores={name: cap}).awaited)
    assert not {f"{name} {cap} → {cap}", f"{name} {cap} → {cap + 1}"} & at_the_cap


@pytest.mark.parametrize(
    ("preset", "name", "age"), [(FIFTH, "SIZ", 21), (FIFTH, "DEX", 35), (SIXTH, "SIZ", 35)]
)
def test_attributes_stop_rising_with_age(preset, name, age):
    assert can_train(preset, name, 12, age=age)
    assert not can_train(preset, name, 12, age=age + 1)


def test_what_want_has_taken_counts_toward_an_attributes_limit():
    assert can_train(SIXTH, "STR", 16, carried=Carried(wasted={"STR": 1}))
    assert not can_train(SIXTH, "STR", 17, carried=Carried(wasted={"STR": 1}))


def test_in_6th_siz_rises_three_times():
    course = winter(SIXTH, [Step.TRAINING], {}, {TRAINING: "SIZ+1"}, carried=Carried(growths=2))
    assert course.sheet.score("SIZ") == 13
    assert not can_train(SIXTH, "SIZ", 13, carried=course.carried)
    assert winter(SIXTH, [Step.TRAINING], {}, {TRAINING: "STR+1"}).carried.growths == 0


def test_a_knight_can_go_without_training():
    course = winter(FIFTH, [Step.TRAINING], {}, {TRAINING: "none"})
    assert (course.awaited, course.sheet.stats) == (None, sheet_of(FIFTH).stats)
    assert told(course) == ["This year’s training: No training []"]


def test_an_absent_knight_with_nothing_to_raise_goes_without_training():
    assert winter(FIFTH, [Step.TRAINING], sheet=Sheet([])).awaited.suggest() == "none"


def test_training_moves_a_pair_together_and_can_lower_a_passion():
    traits = winter(FIFTH, [Step.TRAINING], {}, {TRAINING: "Cowardly+1"}).sheet
    assert scores_of(traits, "Valorous", "Cowardly") == (14, 6)
    assert winter(FIFTH, [Step.TRAINING], {}, {TRAINING: "Honor-1"}).sheet.score("Honor") == 14


@pytest.mark.parametrize(("preset", "gained"), [(FIFTH, 4), (SIXTH, 6)])
def test_skill_points_are_1d6_and_1_or_6_and_stop_at_15(preset, gained):
    def trained(skill):
        choices = {TRAINING: "points", **{f"Training/point/{n}": f"{skill}+1" for n in range(1, 9)}}
        return winter(preset, [Step.TRAINING], {"skill points": 3}, choices, scores={"Sword": 14})

    assert trained("Awareness").sheet.score("Awareness") == 5 + gained
    capped = trained("Sword")
    assert (capped.sheet.score("Sword"), capped.awaited.key) == (15, "Training/point/2")


def yearly(preset, scores, pounds=6, **house):
    choices = {"Upkeep/spending": str(pounds * POUND)}
    scores = {"Hate (Saxons)": 5} | scores
    course = winter(
        preset, [Step.UPKEEP, Step.GLORY], {}, choices, scores=scores, money=20 * POUND, **house
    )
    return {each.reason: each.glory for each in did(course, Earned)}


def test_yearly_glory_in_5th():
    assert yearly(FIFTH, CHIVALROUS | {"Just": 12}) == {}
    assert yearly(FIFTH, CHIVALROUS | {"Cruel": 7, "Lustful": 16, "Honor": 21}, 9) == {
        "Chivalrous": 100,
        "Famous traits": 16,
        "Famous passions": 21,
        "Rich living": 9,
    }
    pagan = dict.fromkeys(("Energetic", "Generous", "Honest", "Lustful", "Proud"), 16)
    assert yearly(FIFTH, pagan, faith="Pagan") == {"Religious": 100, "Famous traits": 80}


@pytest.mark.parametrize(("pounds", "glory"), [(6, 6), (100, 100), (101, 100)])
def test_in_5th_land_gives_1_a_pound_up_to_100(pounds, glory):
    assert yearly(FIFTH, {}, manors=(Land(3, "Tisbury", pounds * POUND),)) == {"Land": glory}


def test_land_that_runs_at_a_loss_costs_no_glory():
    assert yearly(FIFTH, {}, manors=(Land(3, "Stony Field", -2 * POUND),)) == {}


@pytest.mark.parametrize(
    ("scores", "glory"),
    [
        *(({"Honor": 15}, 0), ({"Honor": 16}, 15), ({"Honor": 19}, 15), ({"Honor": 20}, 25)),
        *(({"APP": 12}, 0), ({"APP": 13}, 10), ({"APP": 15}, 10), ({"APP": 16}, 25)),
        *(({"APP": 18}, 25), ({"APP": 19}, 50)),
        (dict.fromkeys(("Lazy", "Cruel", "Proud", "Selfish", "Lustful"), 20), 100),
    ],
)
def test_yearly_glory_in_6th(scores, glory):
    assert sum(yearly(SIXTH, scores).values()) == glory + 10
    assert sum(yearly(SIXTH, scores, 9).values()) == glory + 20


@pytest.mark.parametrize(("famous", "capped"), [(4, False), (5, True)])
def test_in_6th_the_limit_on_fame_is_named_only_where_it_takes_something(famous, capped):
    scores = dict.fromkeys(("Lazy", "Cruel", "Proud", "Selfish", "Lustful")[:famous], 20)
    assert ("at most 100" in told(winter(SIXTH, [Step.GLORY], scores=scores))[0]) == capped


def test_gurps_has_no_yearly_glory():
    assert yearly(GURPS, {"Honor": 20}, manors=(Land(3, "Tisbury", 6 * POUND),), status=5) == {}


def test_each_thousand_is_a_point_that_passes_training_caps_but_no_attributes_limit():
    house = {"glory": 3010, "scores": {"Sword": 20, "STR": 18}}
    course = winter(FIFTH, [Step.ADVANCEMENT], {}, points("bonus", "Sword+1", "Sword+1"), **house)
    assert (course.awaited, course.sheet.score("Sword"), course.rewarded.number) == (None, 22, 3)
    labels = offered(winter(FIFTH, [Step.ADVANCEMENT], **house).awaited)
    assert not {"STR 18 → 19", "Save for another year"} & labels


def test_a_level_with_one_gain_is_told_in_one_line():
    course = winter(FIFTH, [Step.ADVANCEMENT], glory=2000)
    assert told(course) == ["Glory Level 2 brings 1 bonus point []"]


def test_in_6th_a_saved_point_waits_without_holding_winter_up():
    saved = winter(SIXTH, [Step.ADVANCEMENT], {}, points("bonus", "save"), glory=2000).carried
    later = {"glory": 2000, "rewarded": Level(2, 2000), "carried": saved}
    idle = winter(SIXTH, [Step.ADVANCEMENT], **later)
    assert (idle.awaited, idle.carried.saved) == (None, {"bonus point": 1})
    spent = winter(SIXTH, [Step.ADVANCEMENT], {}, points("bonus", "Honor+1"), **later)
    assert (spent.sheet.score("Honor"), spent.carried.saved) == (16, {})


def test_a_d20_knight_gains_chips_only_where_they_are_on():
    for chips, gained in ((False, 0), (True, 4)):
        rules = Rules.of(FIFTH, chips=chips)
        assert winter(FIFTH, [Step.ADVANCEMENT], rules=rules, glory=3010).chips == gained


def test_three_glory_levels_are_paid_and_spent_in_one_winter():
    choices = points("skill", "Sword+1", "Sword+6", "save") | points("attribute", "DX+1")
    assert winter(GURPS, [Step.ADVANCEMENT], {}, choices, glory=4000).awaited.key.endswith("/1")
    choices |= points("skill", "Sword+6", "Sword+1", "Awareness+1", "save")
    choices["Advancement/advantage point"] = "Night vision"
    course = winter(GURPS, [Step.ADVANCEMENT], {}, choices, glory=4000)
    # Sword is trained to DX + 1, raised once, and then follows DX up.
    assert scores_of(course.sheet, "DX", "Sword", "Awareness") == (13, 15, 13)
    assert (course.chips, course.reputation) == (2 + 2 + 3 - 1, 1)
    assert course.carried.saved == {"skill point": 6}
    assert did(course, Advantage) == [Advantage("Night vision")]


@pytest.mark.parametrize("chips", [0, 1])
def test_awareness_is_offered_only_to_a_knight_with_a_chip(chips):
    course = winter(
        GURPS, [Step.ADVANCEMENT], chips=chips, carried=Carried(saved={"skill point": 1})
    )
    labels = offered(course.questions["Advancement/skill point/1"])
    assert ("Awareness 12 → 13 (and a chip)" in labels) == bool(chips)


def test_one_attribute_point_cannot_buy_dx_or_iq():
    question = winter(GURPS, [Step.ADVANCEMENT], {}, points("skill", "save"), glory=2000).awaited
    assert offered(question) == {"ST 12 → 13", "HT 12 → 13", "Save for another year"}


def test_a_skill_past_its_trained_score_gains_1_a_point():
    course = winter(GURPS, [Step.ADVANCEMENT], glory=2000, scores={"Sword": 15})
    assert "Sword 15 → 16" in offered(course.awaited)


def test_a_skill_that_follows_another_attribute_than_the_books_gains_1_a_point():
    others = (stat for stat in sheet_of(GURPS).stats if stat.name != "Sword")
    sheet = Sheet([*others, Stat(Kind.COMBAT, "Sword", -5, base="ST")])
    course = winter(GURPS, [Step.ADVANCEMENT], glory=2000, sheet=sheet)
    assert {"Sword 7 → 8", "Lance 7 → 13"} <= offered(course.awaited)


def test_no_level_is_paid_twice():
    course = winter(GURPS, [Step.ADVANCEMENT], glory=2500, rewarded=Level(2, 2000))
    assert (course.chips, course.chapters) == (0, ())


def test_raising_the_far_side_of_a_trait_past_20_is_offered_as_what_it_does():
    options = offered(winter(FIFTH, [Step.TRAINING], scores={"Valorous": 22}).awaited)
    assert ("Valorous 22 → 21" in options, "Cowardly 0 → 1" in options) == (True, False)
    assert can_train(FIFTH, "Cowardly", 0)
