import pytest

from rulebook import Refusal
from rulebook.presets import FIFTH, GURPS
from tests.rulebook.table import scores_of, sheet_of


def test_gurps_skills_follow_their_own_attribute():
    skills = ("Sword", "Courtesy", "Singing")
    sheet = sheet_of(GURPS, Sword=14)
    assert scores_of(sheet.with_score("DX", 14), *skills) == (16, 8, 9)
    assert scores_of(sheet.moved({"IQ": -1}), *skills) == (14, 7, 9)
    assert scores_of(sheet.moved({"HT": 1}), *skills) == (14, 8, 10)


def test_fifth_edition_skills_stand_alone():
    assert sheet_of(FIFTH, DEX=18).score("Sword") == 10


def test_a_skill_and_its_attribute_set_together_both_end_as_given():
    assert scores_of(sheet_of(GURPS, Sword=11, DX=14), "Sword", "DX") == (11, 14)


def test_a_skill_dragged_below_0_shows_0_and_recovers_with_its_attribute():
    sheet = sheet_of(GURPS, DX=3)
    assert sheet.score("Sword") == 0
    assert sheet.with_score("DX", 12).score("Sword") == 7


def test_raising_a_skill_that_shows_0_makes_it_1():
    assert sheet_of(GURPS, DX=3).moved({"Sword": 1}).score("Sword") == 1


def test_lowering_a_skill_that_shows_0_changes_nothing():
    sheet = sheet_of(GURPS, DX=3)
    assert sheet.moved({"Sword": -1}).stats == sheet.stats


def test_a_score_stops_at_0_and_rises_from_there():
    assert sheet_of(FIFTH).moved({"Honor": -40}).moved({"Honor": 1}).score("Honor") == 1


def test_no_score_can_be_set_below_0():
    sheet = sheet_of(FIFTH)
    for name in ("Sword", "Valorous", "Cowardly"):
        with pytest.raises(Refusal, match="below 0"):
            sheet.with_score(name, -1)
        with pytest.raises(Refusal, match="below 0"):
            sheet.with_scores({name: -1})


def test_a_change_leaves_the_old_sheet_as_it_was():
    sheet = sheet_of(FIFTH)
    sheet.with_score("Sword", 20)
    sheet.moved({"Sword": 1})
    assert sheet.score("Sword") == 10


def test_a_stat_that_is_not_on_the_sheet_is_refused_by_name():
    with pytest.raises(Refusal, match="Juggling"):
        sheet_of(FIFTH).score("Juggling")
