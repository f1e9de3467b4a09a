import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook import Refusal
from rulebook.presets import FIFTH
from rulebook.sheet import Kind, Sheet, Stat
from tests.rulebook.table import scores_of, seeded, sheet_of

PAIR = ("Valorous", "Cowardly")
SHEET = Sheet([Stat(Kind.TRAIT, "Valorous", 15, "Cowardly")])

sides = st.sampled_from(PAIR)
edits = st.tuples(sides, st.integers(0, 40))
moves = st.dictionaries(sides, st.integers(-25, 25))


@seeded
@given(st.lists(edits | moves, max_size=10))
def test_however_a_pair_is_changed_it_totals_20_until_one_side_passes_20(changes):
    sheet = SHEET
    for change in changes:
        sheet = sheet.moved(change) if isinstance(change, dict) else sheet.with_score(*change)
        low, high = sorted(scores_of(sheet, *PAIR))
        assert low == max(0, 20 - high)


@seeded
@given(edits, edits)
def test_a_side_takes_the_score_that_it_is_given(earlier, edit):
    name, score = edit
    assert SHEET.with_score(*earlier).with_score(name, score).score(name) == score


@seeded
@given(edits, edits)
def test_any_pair_can_be_put_back_as_it_was(earlier, later):
    before = SHEET.with_score(*earlier)
    scores = {name: before.score(name) for name in PAIR}
    assert before.with_score(*later).with_scores(scores).stats == before.stats


def test_raising_one_side_is_lowering_the_other():
    assert scores_of(SHEET.moved({"Cowardly": 1}), *PAIR) == (14, 6)
    for high, low in (PAIR, PAIR[::-1]):
        assert scores_of(SHEET.with_score(high, 22).moved({low: 1}), high, low) == (21, 0)


def test_writing_0_over_a_0_leaves_an_opposite_above_20_alone():
    assert SHEET.with_score("Valorous", 22).with_score("Cowardly", 0).score("Valorous") == 22


def test_two_sides_that_disagree_are_refused():
    with pytest.raises(Refusal, match="total 20"):
        SHEET.with_scores({"Valorous": 16, "Cowardly": 5})


def test_a_trait_or_passion_is_famous_from_16():
    sheet = sheet_of(FIFTH, Lustful=16, Honor=16, Valorous=15, Sword=20, STR=18)
    assert {name for name in sheet.names() if sheet.is_famous(name)} == {"Lustful", "Honor"}


def test_a_directed_trait_is_a_modifier_of_either_sign_that_ignores_its_trait():
    for modifier in (5, -3):
        sheet = Sheet([*SHEET.stats, Stat(Kind.DIRECTED, "Giants", modifier, base="Valorous")])
        assert sheet.with_score("Valorous", 18).score("Giants") == modifier
        assert sheet.with_score("Giants", -1).score("Giants") == -1
        assert sheet.moved({"Giants": 1}).score("Giants") == modifier + 1
