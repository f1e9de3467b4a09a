from dataclasses import replace
from random import Random

import pytest

from rulebook.checks import Mark
from rulebook.dice import RandomDice
from rulebook.glory import Level
from rulebook.presets import PRESETS
from rulebook.rules import Rules
from rulebook.winter.account import Record, Thrown
from rulebook.winter.course import pass_winter
from rulebook.winter.household import Harness, Household, Land, Member, Relative, Steed
from tests.rulebook.whims import any_house_rules
from tests.rulebook.winter.houses import CADOC, ENID, POUND


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
@pytest.mark.parametrize("seed", range(6))
def test_any_house_rules_and_any_choices_bring_a_winter_to_its_end(preset, seed):
    chance = Random(seed)
    rules, dice = Rules.of(preset, any_house_rules(preset, chance)), RandomDice(chance)
    house = Household(
        year=485,
        head=CADOC,
        age=chance.choice([21, 60]),
        sheet=rules.preset.starting_sheet(dice),
        glory=1900,
        rewarded=Level(1, 1000),
        marks={"Sword": Mark.STAR},
        married=True,
        spouse=ENID,
        children=(Member(9, "Nest", 1),),
        relatives=(Relative(Member(5, "Beli", 19)),),
        horses=(Steed(7, "Bayard", "Charger", 9),),
        manors=(Land(3, "Ham", chance.randint(0, 9) * POUND),),
        armour=Harness(4, "Mail", 10),
    )
    thrown, choices = {}, {}

    def throw(wanted):
        thrown[wanted.key] = Thrown(dice.roll(wanted.dice), wanted.level)
        return thrown[wanted.key].faces

    record = Record(thrown, choices, throw=throw)
    while asked := (course := pass_winter(rules, house, record)).awaited:
        options = list(asked.options())
        # Saving points, where that is offered, keeps a lavish house's winter short.
        choices[asked.key] = (options[0] if len(choices) > 5 else chance.choice(options)).value
    assert (course.done, course.turned) == (course.steps, ())
    assert min(course.glory, course.money, course.chips) >= 0
    assert pass_winter(rules, house, replace(record, throw=None)).chapters == course.chapters
