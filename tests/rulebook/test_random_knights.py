from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook.creation.chance import random_knight
from rulebook.creation.drafts import review
from rulebook.creation.names import names_for
from rulebook.presets import PRESETS
from rulebook.rules import Rules
from rulebook.sheet import Kind
from tests.rulebook.table import seeded

FIFTH, SIXTH, GURPS = (Rules.of(PRESETS[key]) for key in ("fifth", "sixth", "gurps"))

# The rules stated a second time, sharing nothing with the presets.
D20 = ("SIZ", "DEX", "STR", "CON", "APP")
VIRTUES = {
    "Roman Christian": "Chaste Forgiving Merciful Modest Temperate",
    "British Christian": "Chaste Energetic Generous Modest Temperate",
    "Pagan": "Energetic Generous Honest Lustful Proud",
    "Wotanic": "Generous Indulgent Proud Reckless Worldly",
    "Jewish": "Chaste Energetic Just Prudent Temperate",
    "Christian": "Chaste Forgiving Merciful Modest Temperate",
}
KNIGHTLY = "Awareness,Battle,Courtesy,Dagger,First Aid,Horsemanship,Hunting,Lance,Spear,Sword"


def table(rows):
    return {name: value for names, value in rows.items() for name in names.split(",")}


FIFTH_COMBAT = table(
    {
        "Battle,Horsemanship,Lance,Sword": 10,
        "Spear": 6,
        "Dagger": 5,
        "Axe,Bow,Flail,Great Axe,Mace,Warflail": 0,
    }
)
FIFTH_PEACEFUL = table(
    {
        "First Aid": 10,
        "Awareness": 5,
        "Courtesy,Falconry,Flirting,Gaming,Heraldry,Intrigue,Orate,Play,Recognize": 3,
        "Dancing,Folk Lore,Hunting,Religion,Romance,Singing,Stewardship,Swimming,Tourney": 2,
        "Boating,Compose,Faerie Lore": 1,
        "Read,Chirurgery": 0,
    }
)
GURPS_SKILLS = table(
    {
        "Awareness": ("IQ", 0, 1),
        "Courtesy,First Aid": ("IQ", -4, 2),
        "Battle,Faerie Lore,Falconry,Folk Lore,Gaming,Heraldry,Hunting,Intrigue,Orate": (
            "IQ",
            -5,
            1,
        ),
        "Recognize,Religion,Romance,Stewardship,Tourney": ("IQ", -5, 1),
        "Compose,Play": ("IQ", -6, 0),
        "Axe,Crossbow,Dagger,Great Spear,Javelin,Mace,Spear": ("DX", -4, 2),
        "Boating,Bow,Dancing,Great Axe,Horsemanship,Lance,Shield,Sword": ("DX", -5, 1),
        "Flirting,Singing,Swimming": ("HT", -3, 1),
    }
)


def scores(rules, draft):
    sheet = review(rules, draft).knight.sheet
    return {name: sheet.score(name) for name in sheet.names()}


def rolled(rules, number):
    draft = random_knight(rules, Random(number))[0]
    made = review(rules, draft)
    assert not made.problems
    assert draft.name
    assert draft.homeland
    assert made.knight.age == 21
    assert made.knight.sheet.score("Sword") >= 13
    return draft, made.knight, scores(rules, draft)


def trait_points(draft, sheet, more_virtues=""):
    """How far the traits are from where faith and the chosen trait leave them."""
    start = dict.fromkeys(f"{VIRTUES[draft.chosen('faith')]} {more_virtues}".split(), 13)
    start |= {"Valorous": 15}
    start.pop(sheet.opposite(draft.chosen("famous-trait")), None)
    start[draft.chosen("famous-trait")] = 16
    points = 0
    for pair in sheet.of_kind(Kind.TRAIT):
        assert sum(map(sheet.score, pair.names)) == 20
        assert max(map(sheet.score, pair.names)) <= 19
        side = pair.opposite if pair.opposite in start else pair.name
        points += abs(sheet.score(side) - start.get(side, 10))
    return points


def passion_points(rules, draft, now, start):
    """Passions that are rolled are read from the same draft with no points spent."""
    origins = {key: draft.answers[key] for key in ("class", "birth-order") if key in draft.answers}
    dice = scores(rules, replace(draft, answers=origins))
    points = 0
    for name, (least, most) in start.items():
        assert least <= dice[name] <= most
        assert dice[name] <= now[name] <= 20
        points += now[name] - dice[name]
    return points


@settings(seeded, max_examples=60)
@given(st.integers(0, 2**32))
def test_every_random_fifth_edition_knight_is_legal(number):
    draft, knight, now = rolled(FIFTH, number)
    raises, (best,), good = (draft.answers[key] for key in ("raises", "best-skill", "good-skills"))
    assert len(set(raises)) == 4
    bought = {name: now[name] - (name in raises) - 3 * (name == "CON") for name in D20}
    assert sum(bought.values()) == 60
    assert all(5 <= score <= 18 for score in bought.values())
    assert bought["SIZ"] >= 8
    assert all(now[name] <= (21 if name == "CON" else 18) for name in D20)
    assert trait_points(draft, knight.sheet) == len(
        set(raises) & set(knight.sheet.names(Kind.TRAIT))
    )
    passions = table(
        {"Loyalty (Lord),Love (Family),Hospitality,Honor": (15, 15), "Hate (Saxons)": (3, 18)}
    )
    assert passion_points(FIFTH, draft, now, passions) == 3 + len(passions.keys() & raises)
    assert best in KNIGHTLY.split(",")
    assert len(FIFTH_PEACEFUL.keys() & (set(good) - {best})) == 3
    start = FIFTH_COMBAT | FIFTH_PEACEFUL | dict.fromkeys(good, 10) | {best: 15}
    now[draft.chosen("family")] -= 5
    spent = [now[name] - score - 5 * (name in raises) for name, score in start.items()]
    assert (min(spent), sum(spent)) == (0, 10)
    assert max(now[name] for name in start) == 15
    assert 1156 <= knight.glory <= 1186


@settings(seeded, max_examples=60)
@given(st.integers(0, 2**32))
def test_every_random_sixth_edition_knight_is_legal(number):
    draft, knight, now = rolled(SIXTH, number)
    bought = [now[name] - 3 * (name == "CON") for name in D20]
    if draft.chosen("method") == "Roll the dice":
        assert all(7 <= score <= 17 for score in bought)
    else:
        assert sum(bought) == 60
        assert all(8 <= score <= 15 for score in bought)
    assert trait_points(draft, knight.sheet, "Spiritual") == 6
    assert [name for name in knight.sheet.names(Kind.TRAIT) if now[name] > 15] == [
        draft.chosen("famous-trait")
    ]
    passions = table(
        {
            "Homage,Honor": (15, 15),
            "Love (Family),Hospitality,Station": (10, 10),
            "Devotion,Hate (Saxons)": (5, 5),
        }
    )
    assert passion_points(SIXTH, draft, now, passions) == 15
    start = table(
        {
            "Awareness,Battle,Compose,Falconry,Gaming,Hunting,Recognize,Religion": 5,
            "Singing,Stewardship": 5,
            "Courtesy,Fashion,Flirting,Folklore,Intrigue,Orate": now["APP"] - 5,
            "Dancing,First Aid,Play Instrument,Horsemanship,Charge,Sword": (now["DEX"] + 1) // 2,
            "Spear,Hafted,Two-Handed Hafted,Bow,Crossbow,Thrown": (now["DEX"] + 1) // 2,
            "Brawling": (now["STR"] + 1) // 2,
            "Literacy": 0,
        }
    )
    cymric = ["Charge", "Courtesy", "Horsemanship"] if draft.chosen("culture") == "Cymric" else []
    for name in (*cymric, draft.chosen("family")):
        start[name] += 3
    assert all(score <= now[name] <= max(score, 15) for name, score in start.items())
    assert sum(now[name] - score for name, score in start.items()) == 10 + 7 * 5
    assert knight.glory == 1000 + (draft.answers["lord-glory"] + 50) // 100


@settings(seeded, max_examples=60)
@given(st.integers(0, 2**32))
def test_every_random_gurps_knight_is_legal(number):
    draft, knight, now = rolled(GURPS, number)
    costs = {"ST": 1, "HT": 1, "DX": 2, "IQ": 2}
    assert all(10 <= now[name] <= 14 for name in costs)
    assert sum((now[name] - 10) * cost for name, cost in costs.items()) == 12
    assert trait_points(draft, knight.sheet) == 0
    homage = {"Vassal knight": (15, 15), "Household knight": (8, 18), "Homeless knight": (2, 12)}
    passions = table(
        {
            "Homage": homage[draft.chosen("class")],
            "Love (Family)": {1: (15, 15), 2: (7, 17), 3: (6, 16)}[draft.answers["birth-order"]],
            "Hospitality,Honor": (15, 15),
            "Hate (Saxons)": (3, 18),
        }
    )
    assert passion_points(GURPS, draft, now, passions) == 3
    points = 0
    for name, (attribute, default, trained) in GURPS_SKILLS.items():
        if now[name] != now[attribute] + default:
            assert now[name] >= now[attribute] + trained
            points += 1 + now[name] - now[attribute] - trained
    assert points == 15
    assert knight.chips == 5 - (now["Awareness"] - now["IQ"])
    assert knight.glory == 1000


@pytest.mark.parametrize("gender", ["man", "woman", "nonbinary"])
def test_a_knight_of_any_gender_gets_a_name(gender):
    draft = random_knight(FIFTH, Random(0), gender=gender)[0]
    assert draft.gender == gender
    assert draft.name in names_for(gender)
