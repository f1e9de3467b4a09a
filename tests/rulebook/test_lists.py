"""The rules' lists of names are a GM's to change, like their numbers."""

from random import Random

import pytest

from rulebook.creation.chance import fill_in, random_knight
from rulebook.creation.drafts import Draft, review
from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind
from tests.rulebook.table import scores_of, sheet_of
from tests.rulebook.whims import changed

NO_BONUS = dict.fromkeys(("hit_points", "damage_dice", "damage", "healing_rate", "armour"), 0)
MITHRAS = NO_BONUS | {"virtues": "valorous, honest", "armour": 2, "also": "battle 12"}


def new_sheet(preset, house_rules):
    return Rules.of(preset, house_rules).preset.starting_sheet(SeededDice(0))


def asked(rules, key, **answers):
    pages = review(rules, Draft(1, answers=answers)).pages
    return next(each for page in pages for each in page.questions if each.key == key)


@pytest.mark.parametrize(
    "typed",
    [
        "Great Axe, Axe, Folk Lore",
        " great axe;AXE and folklore. ",
        "great-axe,axe\r\nfolk  lore,",
        "Great Axe + Axe / Folk Lore",
    ],
)
def test_names_are_read_in_any_case_and_with_any_separator(typed):
    influence = Rules.of(FIFTH, {"influence": typed}).preset.influence
    assert influence == ("Great Axe", "Axe", "Folk Lore")


@pytest.mark.parametrize(
    ("key", "stored", "message"),
    [
        ("ideals.chivalry.traits", "Just, Chast", "no trait called “Chast”. Did you mean Chaste"),
        ("ideals.chivalry.traits", "Justice", "no trait called “Justice”"),
        ("ideals.chivalry.traits", "Just, Sword", "no trait called “Sword”.$"),
        ("ideals.chivalry.traits", "Just, just", "Just is listed twice"),
        ("ideals.chivalry.traits", " , ", "at least one trait"),
        ("ideals.chivalry.traits", 7, "Give the names"),
        ("ideals.chivalry.also", "Honor", "Follow Honor with a number from 1 to 40"),
        ("ideals.chivalry.also", "Honor 41", "Follow Honor with a number from 1 to 40"),
        ("ideals.chivalry.also", "Honour 15", "no stat called “Honour”. Did you mean Honor"),
        ("ideals.faiths.Mithraic", MITHRAS | {"virtues": "Lazy, Energetic"}, "are opposites"),
        ("glory.adventure", {"least": 51, "most": 50}, "smaller number first"),
        ("kit.horses", "Rouncy, " * 51, "at most 50"),
        ("influence", "Sword, Battle Axe", "no skill called “Battle Axe”.* commas between"),
        ("kit.armour", "Scale", "Choose one of these"),
        ("start.skills.sword", 5, "already has a stat called “sword”"),
        ("start.passions.Cruel", 5, "already has a stat called “Cruel”"),
        ("start.traits.Just", None, "whole number"),
    ],
)
def test_a_list_that_the_rules_cannot_use_is_refused(key, stored, message):
    with pytest.raises(Refusal, match=message):
        Rules.of(FIFTH, {key: stored})


def test_the_last_faith_and_the_room_on_a_sheet_are_kept():
    with pytest.raises(Refusal, match="at least one faith"):
        Rules.of(SIXTH, {"ideals.faiths.Christian": None, "ideals.faiths.Pagan": None})
    with pytest.raises(Refusal, match="at most 120 stats"):
        Rules.of(FIFTH, {f"start.skills.Craft {n}": 1 for n in range(70)})


def test_a_faith_of_the_gms_own_shapes_a_new_knight_and_brings_its_bonus():
    rules = Rules.of(FIFTH, {"ideals.faiths.Mithraic": MITHRAS})
    assert (
        review(rules, Draft(1, answers={"faith": ["Mithraic"]})).knight.sheet.score("Honest") == 13
    )
    sheets = (sheet_of(FIFTH, Valorous=16, Honest=16, Battle=battle) for battle in (11, 12))
    assert [rules.armour(sheet, "Mithraic", 10) for sheet in sheets] == [10, 12]


def test_chivalry_totals_the_houses_traits():
    rules = Rules.of(FIFTH, {"ideals.chivalry.traits": "Proud, Just", "ideals.chivalry.total": 25})
    sheets = (sheet_of(FIFTH, Proud=proud) for proud in (14, 15))
    assert [rules.armour(sheet, "", 10) for sheet in sheets] == [10, 13]


@pytest.mark.parametrize(
    ("preset", "start", "score"),
    [
        (FIFTH, 4, 4),
        (SIXTH, {"attribute": "APP", "score": 1}, 12 - 5 + 1),
        (GURPS, {"attribute": "ST", "default": -3, "first_point": 2, "chips": 0}, 12 - 3),
    ],
)
def test_a_skill_moves_to_the_combat_list_and_a_passion_is_swapped(preset, start, score):
    house_rules = {"start.skills.Hunting": None, "start.combat.Hunting": start}
    house_rules |= {"start.passions.Honor": None, "start.passions.Amor": 7}
    sheet = new_sheet(preset, house_rules)
    assert (scores_of(sheet, "Hunting", "Amor"), "Honor" in sheet) == ((score, 7), False)
    assert sheet["Hunting"].kind is Kind.COMBAT


def test_the_knightly_skills_are_those_listed_that_knights_have():
    house_rules = {"start.skills.Juggling": 1, "start.combat.Sword": None}
    rules = Rules.of(FIFTH, house_rules | {"creation.knightly": "juggling, sword, axe"})
    assert [each.name for each in asked(rules, "best-skill").options] == ["Axe", "Juggling"]
    assert "Sword" not in rules.foe("veteran").sheet


def test_the_cymric_gain_what_the_house_says():
    rules = Rules.of(SIXTH, {"creation.cymric": "singing +4"})
    reviewed = review(rules, Draft(1, answers={"culture": ["Cymric"]}))
    assert scores_of(reviewed.knight.sheet, "Singing", "Charge") == (5 + 4, 4)
    assert reviewed.pages[0].hint.endswith("The Cymric gain Singing +4.")


def test_a_draft_forgets_what_is_left_out_and_can_still_be_finished():
    draft = Draft(1, answers={"faith": ["Pagan"], "skills": {"Orate": 4, "Bow": 2}})
    rules = Rules.of(FIFTH, {"ideals.faiths.Pagan": None, "start.skills.Orate": None})
    assert asked(rules, "skills", **draft.answers).left == 10 - 2
    assert review(rules, fill_in(rules, draft, Random(1))).problems == ()


def test_a_formula_sums_the_houses_attributes_and_rounds_its_way():
    move = changed(FIFTH, "derived.move", of="dex + dex + app", rounding="up")
    sheets = (sheet_of(FIFTH, DEX=10, APP=looks) for looks in (10, 11))
    assert [Rules.of(FIFTH, move).derived(sheet)["Move"] for sheet in sheets] == [3, 4]


def test_skills_that_cost_chips_share_the_knights_five():
    house_rules = changed(GURPS, "start.skills.Awareness", chips=2)
    rules = Rules.of(GURPS, house_rules | changed(GURPS, "start.combat.Sword", chips=1))
    spent = {"Awareness": 2, "Sword": 1}
    assert review(rules, Draft(1, answers={"skills": spent})).knight.chips == 0
    problems = asked(rules, "skills", skills=spent | {"Sword": 2}).problems
    assert "Sword would cost 2 chips, and the knight has 1." in [each.text for each in problems]
    assert all(not random_knight(rules, Random(seed))[1].problems for seed in range(10))


@pytest.mark.parametrize(
    ("figure", "question"),
    [("known_traits", "famous-trait"), ("best_skills", "best-skill"), ("family_skills", "family")],
)
def test_a_knight_picks_as_many_as_the_house_says(figure, question):
    assert asked(Rules.of(FIFTH, {f"creation.{figure}": 2}), question).total == 2


@pytest.mark.parametrize("typed", ["Folklore", "folklore"])
def test_a_skill_of_the_gms_own_is_not_taken_for_one_that_is_spelt_like_it(typed):
    respelt = {"start.skills.Folk Lore": None, "start.skills.Folklore": 2}
    assert Rules.of(FIFTH, respelt | {"influence": typed}).preset.influence == ("Folklore",)


def test_a_name_can_hold_the_marks_and_words_that_come_between_names():
    names = ("Sword +1", "Axe and Chain", "St. Bride’s Spear, Old", "Sword")
    weapon = {"skill": "Sword", "force": "wielder", "more_dice": 0, "bonus": 1}
    added = {f"gear.weapons.{name}": weapon for name in names[:-1]}
    assert Rules.of(FIFTH, added | {"kit.weapons": ", ".join(names)}).preset.kit.weapons == names


def test_a_knight_is_not_known_for_both_sides_of_a_pair():
    rules = Rules.of(FIFTH, {"creation.known_traits": 2})
    problems = asked(rules, "famous-trait", **{"famous-trait": ["Just", "Arbitrary"]}).problems
    assert [each.text for each in problems] == ["Just and Arbitrary are opposites, so choose one."]
