import json
from itertools import groupby
from random import Random

import pytest

from rulebook import Refusal
from rulebook.creation.chance import fill_in
from rulebook.creation.drafts import Draft, answer, review
from rulebook.presets import PRESETS
from rulebook.rules import Rules

FIFTH, SIXTH, GURPS = (Rules.of(PRESETS[key]) for key in ("fifth", "sixth", "gurps"))
every_preset = pytest.mark.parametrize("rules", [FIFTH, SIXTH, GURPS], ids=lambda r: r.preset.key)


def scores(rules, draft):
    sheet = review(rules, draft).knight.sheet
    return {name: sheet.score(name) for name in sheet.names()}


def drafted(rules, **answers):
    return answer(rules, Draft(7), {key.replace("_", "-"): each for key, each in answers.items()})


def asked(rules, draft, key):
    return next(q for page in review(rules, draft).pages for q in page.questions if q.key == key)


def broken(rules, draft):
    return [problem.text for problem in review(rules, draft).problems if not problem.unfinished]


@every_preset
def test_an_empty_draft_is_unfinished_but_breaks_nothing(rules):
    made = review(rules, Draft(1))
    assert made.next_page == made.pages[0]
    assert not broken(rules, Draft(1))


@every_preset
def test_a_knight_can_be_made_a_step_at_a_time_and_stored_between(rules):
    draft = Draft(3).waiving("nothing")
    for page in review(rules, draft).pages:
        assert review(rules, draft).next_page.key == page.key or not page.problems
        draft = fill_in(rules, draft, Random(0), step=page.key)
        assert Draft.from_json(json.loads(json.dumps(draft.to_json()))) == draft
    assert review(rules, draft).next_page is None


@every_preset
def test_the_stats_under_one_heading_come_together(rules):
    for page in review(rules, Draft(1)).pages:
        for question in page.questions:
            runs = [key for key, _ in groupby(e.heading for e in question.options or question.rows)]
            assert len(runs) == len(set(runs))


def test_filling_in_keeps_what_the_player_chose():
    draft = drafted(FIFTH, faith=["Jewish"], good_skills=["Read"], skills={"Bow": 4})
    filled = fill_in(FIFTH, draft, Random(0))
    assert filled.chosen("faith") == "Jewish"
    assert "Read" in filled.answers["good-skills"]
    assert filled.answers["skills"]["Bow"] >= 4
    assert not review(FIFTH, filled).problems


def test_changing_a_choice_and_back_never_rolls_again():
    draft = first = drafted(SIXTH, method=["Roll the dice"])
    draft = answer(SIXTH, draft, {"method": ["Share out points"], "attributes": {"SIZ": 7}})
    assert scores(SIXTH, draft)["SIZ"] == 15
    draft = answer(SIXTH, draft, {"method": ["Roll the dice"]})
    assert scores(SIXTH, draft) == scores(SIXTH, first)
    assert [q.key for q in review(SIXTH, draft).pages[1].questions] == ["method"]


def test_a_question_shows_what_its_own_dice_gave():
    draft = drafted(SIXTH, method=["Roll the dice"])
    asked = [each for page in review(SIXTH, draft).pages for each in page.questions]
    [method] = [each for each in asked if each.rolled]
    final = {name: scores(SIXTH, draft)[name] for name in ("SIZ", "DEX", "STR", "CON", "APP")}
    assert (method.key, dict(method.rolled)) == ("method", final | {"CON": final["CON"] - 3})


def test_the_seed_decides_the_dice():
    assert len({scores(FIFTH, Draft(each))["Hate (Saxons)"] for each in range(50)}) > 6


@pytest.mark.parametrize(
    ("rules", "answers", "text"),
    [
        (FIFTH, {"attributes": {"SIZ": 11}}, "SIZ would be 19, and can't go above 18 here."),
        (FIFTH, {"attributes": {"SIZ": -1}}, "SIZ is 7, and can't go below 8."),
        (FIFTH, {"skills": {"Sword": 6}}, "Sword would be 16, and can't go above 15 here."),
        (FIFTH, {"skills": {"Bow": 11}}, "That is 1 point too many."),
        (
            FIFTH,
            {"best_skill": ["Sword"], "raises": ["Sword"]},
            "Sword would be 20, and can't go above 15 here.",
        ),
        (FIFTH, {"good_skills": ["First Aid"]}, "First Aid is already 10, so choose another."),
        (FIFTH, {"best_skill": ["Sword", "Lance"]}, "That is 1 choice too many."),
        (SIXTH, {"attributes": {"APP": 8}}, "APP would be 16, and can't go above 15 here."),
        (SIXTH, {"traits": {"Valorous": 1}}, "Valorous would be 16, and can't go above 15 here."),
        (GURPS, {"attributes": {"ST": 5}}, "ST would be 15, and can't go above 14 here."),
        (GURPS, {"attributes": {"DX": 4, "IQ": 3}}, "That is 2 points too many."),
        (
            GURPS,
            {"skills": {"Awareness": 6}},
            "Awareness would cost 6 chips, and the knight has 5.",
        ),
    ],
)
def test_a_broken_limit_is_named(rules, answers, text):
    assert broken(rules, drafted(rules, **answers)) == [text]


def test_a_waiver_covers_what_the_gm_saw_and_no_more():
    draft = drafted(FIFTH, skills={"Sword": 6})
    draft = draft.waiving(asked(FIFTH, draft, "skills").problems[0].key)
    assert not broken(FIFTH, draft)
    assert [problem.question for problem in review(FIFTH, draft).waived] == ["skills"]
    assert scores(FIFTH, draft)["Sword"] == 16
    assert broken(FIFTH, answer(FIFTH, draft, {"skills": {"Sword": 7}}))


@pytest.mark.parametrize(
    "answers",
    [
        {"wings": 2},
        {"faith": ["Jedi"]},
        {"faith": "Pagan"},
        {"faith": ["Pagan", "Christian"]},
        {"family": ["Sword", "Sword"]},
        {"skills": ["Sword"]},
        {"skills": {"SIZ": 1}},
        {"skills": {"Sword": 1.5}},
        {"skills": {"Sword": 10**9}},
        {"lord-glory": -1},
        {"lord-glory": "much"},
        {"faith": [["Pagan"]]},
        {"faith": None},
    ],
)
def test_nonsense_is_refused(answers):
    with pytest.raises(Refusal):
        answer(SIXTH, Draft(1), answers)


def test_a_family_characteristic_goes_past_the_cap():
    draft = drafted(FIFTH, best_skill=["Sword"], family=["Sword"])
    assert (scores(FIFTH, draft)["Sword"], broken(FIFTH, draft)) == (20, [])


def test_a_squires_year_on_another_stat_costs_five_skill_points():
    assert asked(SIXTH, drafted(SIXTH), "skills").left == 45
    assert asked(SIXTH, drafted(SIXTH, years={"STR": 1, "Honor": 1}), "skills").left == 35


def test_a_lord_gives_a_hundredth_of_his_glory_up_to_a_thousand():
    assert review(SIXTH, drafted(SIXTH, lord_glory=8400)).knight.glory == 1084
    assert review(SIXTH, drafted(SIXTH, lord_glory=250_000)).knight.glory == 2000


def test_a_gurps_skill_follows_its_attribute():
    draft = drafted(GURPS, skills={"Sword": 2}, attributes={"DX": 3})
    assert scores(GURPS, draft)["Sword"] == 15
    assert scores(GURPS, answer(GURPS, draft, {"attributes": {"DX": 1}}))["Sword"] == 13


def test_a_late_child_loves_the_family_at_least_2d6():
    loves = {
        order: scores(GURPS, drafted(GURPS, birth_order=order))["Love (Family)"]
        for order in (2, 7, 12)
    }
    assert loves[2] - 5 == loves[7] == loves[12]


def test_chips_follow_the_campaigns_option():
    without = Rules.of(PRESETS["gurps"], chips=False)
    draft = drafted(without, skills={"Awareness": 6})
    assert (review(without, draft).knight.chips, broken(without, draft)) == (0, [])
    assert review(Rules.of(PRESETS["fifth"], chips=True), Draft(1)).knight.chips == 5


@pytest.mark.parametrize(
    ("rules", "parent", "inherited"),
    [(FIFTH, 12_000, 1200), (GURPS, 3400, 340), (SIXTH, 6000, 1500), (SIXTH, 30_000, 4000)],
)
def test_an_heir_starts_with_a_share_of_the_parents_glory(rules, parent, inherited):
    knight = review(rules, Draft(1, parent_glory=parent)).knight
    assert knight.glory == inherited + 1000
    assert knight.rewarded.number == knight.glory // 1000
