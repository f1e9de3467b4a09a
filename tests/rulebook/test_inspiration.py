from rulebook import Outcome
from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.sheet import Kind
from tests.rulebook.table import CRITICAL, FAILURE, FUMBLE, SUCCESS


def table(preset, *, second=False):
    """For Sword 15, each outcome's mood, its modifier, and the change in the passion."""

    def effect(row):
        mood = row.mood_for("Sword", 15)
        return (mood.name, mood.modifier, row.passion_step) if mood else ("", 0, row.passion_step)

    return {each: effect(preset.inspiration.row(each, second=second)) for each in Outcome}


def fifth_mood(outcome, score=15):
    return FIFTH.inspiration.row(outcome).mood_for("Sword", score)


def test_fifth_edition_inspires_disheartens_or_maddens():
    assert table(FIFTH) == {
        CRITICAL: ("Inspired", 20, 1),
        SUCCESS: ("Inspired", 10, 0),
        FAILURE: ("Disheartened", -5, -1),
        FUMBLE: ("Madness", 0, -1),
    }


def test_a_fifth_edition_critical_adds_20_or_doubles_whichever_is_more():
    assert [fifth_mood(CRITICAL, score).modifier for score in (0, 20, 21, 30)] == [20, 20, 21, 30]
    assert fifth_mood(SUCCESS, 30).modifier == 10


def test_inspiration_bears_on_one_stat_and_disheartenment_on_all():
    assert fifth_mood(SUCCESS).bears_on("Sword")
    assert not fifth_mood(SUCCESS).bears_on("Lance")
    assert fifth_mood(FAILURE).bears_on("Lance")
    assert not fifth_mood(FUMBLE).bears_on("Sword")


def test_a_disheartened_knight_later_turns_melancholy():
    assert fifth_mood(FAILURE).then == "Melancholy"


def test_sixth_edition_inspires_by_10_or_5():
    assert table(SIXTH) == {
        CRITICAL: ("Inspired", 10, 0),
        SUCCESS: ("Inspired", 5, 0),
        FAILURE: ("", 0, 0),
        FUMBLE: ("", 0, -1),
    }


def test_only_a_first_failure_in_sixth_edition_rolls_the_passion_again():
    assert [each for each in Outcome if SIXTH.inspiration.row(each).roll_again] == [FAILURE]
    assert not any(SIXTH.inspiration.row(each, second=True).roll_again for each in Outcome)
    assert not any(FIFTH.inspiration.row(each).roll_again for each in Outcome)


def test_the_second_roll_brings_madness_melancholy_nothing_or_a_lost_point():
    assert table(SIXTH, second=True) == {
        CRITICAL: ("Madness", 0, 0),
        SUCCESS: ("Melancholy", 0, 0),
        FAILURE: ("", 0, 0),
        FUMBLE: ("", 0, -1),
    }


def test_fifth_edition_inspires_skills_and_sixth_traits_too():
    assert set(FIFTH.inspiration.inspires) == {Kind.COMBAT, Kind.SKILL}
    assert set(SIXTH.inspiration.inspires) == {Kind.COMBAT, Kind.SKILL, Kind.TRAIT}


def test_gurps_pendragon_has_no_inspiration():
    assert GURPS.inspiration is None
