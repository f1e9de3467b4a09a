import doctest
import subprocess
import sys
from enum import StrEnum
from pathlib import Path

import pytest

import rulebook

ROOT = Path(__file__).parents[2]


def test_the_examples_in_the_scripting_page_work():
    results = doctest.testfile(
        str(ROOT / "docs" / "scripting.md"),
        module_relative=False,
        encoding="utf-8",
        optionflags=doctest.NORMALIZE_WHITESPACE,
        verbose=False,
    )
    assert results.attempted > 0
    assert results.failed == 0


def test_outcomes_and_reactions_are_plain_words():
    result = rulebook.judge("classic", 23, [18])
    assert (result.outcome, result.rank) == ("critical", 20)
    assert isinstance(result.outcome, StrEnum)
    assert set(rulebook.odds("3d6", 12)) == {"critical", "success", "failure", "fumble"}
    assert rulebook.chip_cost("fumble", "success") == 3
    assert rulebook.reaction(12, [3, 3, 4]) == "good"
    assert isinstance(rulebook.reaction(12, [3, 3, 4]), StrEnum)


def test_a_critical_counts_wherever_a_success_does():
    assert {each for each in rulebook.Outcome if each.succeeds} == {"critical", "success"}


def test_criticals_and_fumbles_are_the_memorable_outcomes():
    assert {each for each in rulebook.Outcome if each.memorable} == {"critical", "fumble"}


def test_unknown_dice_are_refused_with_the_choices():
    with pytest.raises(rulebook.Refusal, match="classic, roll-high, 3d6"):
        rulebook.odds("d100", 10)


def test_impossible_faces_are_refused():
    for dice, faces in (("classic", [0]), ("roll-high", [21]), ("classic", [1, 2]), ("3d6", [12])):
        with pytest.raises(rulebook.Refusal):
            rulebook.judge(dice, 10, faces)


def test_an_unknown_outcome_has_no_price():
    with pytest.raises(ValueError, match="triumph"):
        rulebook.chip_cost("fumble", "triumph")


def test_a_misspelt_option_is_an_error():
    with pytest.raises(TypeError, match="master_fumble"):
        rulebook.judge("classic", 25, [1], master_fumble=True)


def test_the_rulebook_needs_only_the_standard_library():
    # -S leaves site-packages, and so Django, off the path.
    script = (
        "import importlib, pkgutil, rulebook\n"
        "for module in pkgutil.walk_packages(rulebook.__path__, 'rulebook.'):\n"
        "    importlib.import_module(module.name)"
    )
    subprocess.run([sys.executable, "-S", "-c", script], cwd=ROOT, check=True)
