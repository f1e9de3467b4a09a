from rulebook import Reaction, reaction
from rulebook.presets import GURPS
from rulebook.reactions import BASE_LEVEL, INFLUENCE
from tests.rulebook.table import CRITICAL, FAILURE, FUMBLE, LEVELS, SUCCESS, sheet_of, totalling


def test_the_margin_picks_the_reaction():
    totals = {
        "excellent": [3, 4],
        "very good": [5],
        "good": [6, 7, 8],
        "neutral": [9, 10, 11, 12],
        "bad": [13, 14, 15],
        "very bad": [16],
        "disastrous": [17, 18],
    }
    for expected, row in totals.items():
        assert {reaction(10, totalling(total)) for total in row} == {expected}


def test_wide_margins_stay_in_the_outer_rows():
    assert reaction(25, totalling(7)) == "very good"
    assert reaction(3, totalling(12)) == "very bad"


def test_a_critical_or_fumble_comes_before_the_margin():
    for level in LEVELS:
        assert reaction(level, totalling(4)) == "excellent"
        assert reaction(level, totalling(18)) == "disastrous"
    assert reaction(16, totalling(6)) == "excellent"
    assert reaction(5, totalling(15)) == "disastrous"


def test_a_17_at_a_high_level_fails_by_1_and_so_is_neutral():
    assert reaction(22, totalling(17)) == "neutral"


def test_a_reaction_starts_at_10_and_influence_moves_it():
    assert BASE_LEVEL == 10
    assert INFLUENCE == {CRITICAL: 5, SUCCESS: 2, FAILURE: -2, FUMBLE: -5}


def test_five_skills_influence_a_reaction():
    skills = {name for name in sheet_of(GURPS).names() if name in GURPS.influence}
    assert skills == {"Courtesy", "Faerie Lore", "Flirting", "Folk Lore", "Intrigue"}


def test_each_reaction_has_its_own_conduct():
    assert len({each.conduct for each in Reaction}) == 7
