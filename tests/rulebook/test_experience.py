from itertools import product

from rulebook import Outcome
from rulebook.checks import Mark, Ticks
from rulebook.presets import FIFTH, GURPS
from rulebook.rules import Rules
from tests.rulebook.table import (
    CRITICAL,
    D20_STYLES,
    FACES,
    FUMBLE,
    SUCCESS,
    no_dice,
    scores_of,
    sheet_of,
)

SHEET = sheet_of(FIFTH)
CHECKS = Rules.of(FIFTH).checks


def ticked(name, *, inspiring=False, **options):
    """The stat that each outcome ticks."""
    checks = Rules.of(FIFTH, **options).checks
    earned = {each: checks.earned(SHEET, name, each, inspiring=inspiring) for each in Outcome}
    return {outcome: tick[0] for outcome, tick in earned.items() if tick}


def settle(sheet, checks=CHECKS, **faces):
    return checks.settle(sheet, dict.fromkeys(faces, Mark.SLASH), faces.__getitem__)


def test_only_a_critical_ticks_by_default():
    assert ticked("Sword") == {CRITICAL: "Sword"}


def test_where_every_success_ticks_a_critical_does_too():
    assert ticked("Sword", ticks="successes") == {CRITICAL: "Sword", SUCCESS: "Sword"}


def test_where_only_the_gm_ticks_no_roll_does():
    assert ticked("Sword", ticks="none") == {}
    assert ticked("Valorous", ticks="none") == {}
    assert ticked("Honor", ticks="none", inspiring=True) == {}


def test_attributes_are_never_ticked():
    for ticks in Ticks:
        assert ticked("STR", ticks=ticks) == {}
    assert CHECKS.settle(SHEET, {"STR": Mark.CROSS}, no_dice).lines == ()


def test_a_fumbled_trait_ticks_its_opposite():
    assert ticked("Valorous") == {CRITICAL: "Valorous", FUMBLE: "Cowardly"}
    assert ticked("Cowardly") == {CRITICAL: "Cowardly", FUMBLE: "Valorous"}


def test_on_3d6_a_fumbled_trait_leaves_its_opposite_alone():
    checks = Rules.of(GURPS, checks="experience").checks
    assert checks.earned(sheet_of(GURPS), "Valorous", FUMBLE) is None


def test_a_passion_that_inspires_is_ticked_by_any_success():
    assert ticked("Honor", inspiring=True) == {CRITICAL: "Honor", SUCCESS: "Honor"}
    assert ticked("Honor") == {CRITICAL: "Honor"}


def test_a_tick_raises_the_score_on_a_roll_over_it_or_a_20_in_either_style():
    for style, score in product(D20_STYLES, (0, 1, 10, 19, 20, 25)):
        checks, sheet = Rules.of(FIFTH, style=style).checks, SHEET.with_score("Sword", score)
        after = [settle(sheet, checks, Sword=face).sheet.score("Sword") for face in FACES]
        stays = min(score, 19)
        assert after == [score] * stays + [score + 1] * (20 - stays)


def test_every_mark_counts_as_one_tick_and_pays_no_glory():
    for mark in Mark:
        settled = CHECKS.settle(SHEET, {"Sword": mark}, lambda name: 11)
        assert (settled.sheet.score("Sword"), settled.glory) == (11, 0)


def test_when_one_side_of_a_pair_improves_the_other_is_still_rolled():
    settled = settle(SHEET, Valorous=16, Cowardly=5)
    assert [line.name for line in settled.lines] == ["Valorous", "Cowardly"]
    # The 5 would beat the 4 that Cowardly is left with, but not the 5 that it began with.
    assert scores_of(settled.sheet, "Valorous", "Cowardly") == (16, 4)


def test_when_both_sides_of_a_pair_improve_it_stays_as_it_was():
    settled = settle(SHEET, Valorous=16, Cowardly=6)
    assert scores_of(settled.sheet, "Valorous", "Cowardly") == (15, 5)
