"""A household, and dice that fall as a test says."""

from dataclasses import replace

from rulebook.glory import Level
from rulebook.rules import Rules
from rulebook.winter.account import Record
from rulebook.winter.course import pass_winter
from rulebook.winter.household import Household, Member
from tests.rulebook.table import sheet_of

CADOC = Member(1, "Cadoc", 21, "man", is_knight=True)
ENID = Member(2, "Enid", 21, "woman")
POUND = 240


def winter(
    preset,
    steps,
    dice=None,
    choices=None,
    *,
    scores=None,
    rulings=None,
    rules=None,
    thrown=None,
    **house,
):
    """Play these steps. `dice` gives totals by what they are rolled for, a list in turn."""
    rules = rules or Rules.of(preset)
    played = {step: step in list(steps) for step in rules.preset.winter.played}
    figures = replace(rules.preset.winter, played=played)
    rules = replace(rules, preset=replace(rules.preset, winter=figures))
    totals = {
        label: [*each] if isinstance(each, list) else [each] for label, each in (dice or {}).items()
    }

    def throw(wanted):
        if not totals.get(wanted.label):
            return None
        total, count = totals[wanted.label].pop(0), wanted.dice.count
        return tuple((total + each) // count for each in range(count))

    usual = {"year": 485, "head": CADOC, "age": 21, "glory": 1000, "rewarded": Level(1, 1000)}
    household = Household(**usual | {"sheet": sheet_of(preset, **scores or {})} | house)
    return pass_winter(rules, household, Record(thrown or {}, choices or {}, rulings or {}, throw))


def did(course, kind):
    assert course.awaited is None, course.awaited
    return [effect for effect in course.effects if isinstance(effect, kind)]


def told(course):
    return [f"{line.text} [{line.working}]" for each in course.chapters for line in each.lines]


def offered(question):
    return {option.label for option in question.options()}
