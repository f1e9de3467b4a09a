"""The year's end for one knight: a pure function of the knight, the rules and the dice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rulebook.checks import Mark, Settled
from rulebook.dice import D20, Dice
from rulebook.glory import gain_at, levels_due
from rulebook.knights import Knight
from rulebook.rules import Rules
from rulebook.words import count

WinterDice = Callable[[str, str, Dice], int]
"""Gives the total rolled for a step and its subject, and the same total whenever it is asked."""


@dataclass(frozen=True, slots=True)
class LevelReached:
    level: int
    chips: int
    to_spend: tuple[str, ...]


@dataclass(frozen=True)
class Passage:
    """A knight partway through winter, with an account of the steps so far."""

    rules: Rules
    knight: Knight
    marks: Mapping[str, Mark]
    dice: WinterDice
    checks: tuple[Settled, ...] = ()
    levels: tuple[LevelReached, ...] = ()


def pass_winter(
    rules: Rules, knight: Knight, marks: Mapping[str, Mark], dice: WinterDice
) -> Passage:
    passage = Passage(rules, knight, marks, dice)
    for step in (_settle_checks, _grow_older, _advance):
        passage = step(passage)
    return passage


def _settle_checks(passage: Passage) -> Passage:
    knight = passage.knight
    settlement = passage.rules.checks.settle(
        knight.sheet, passage.marks, lambda stat: passage.dice("experience", stat, D20)
    )
    knight = replace(knight, sheet=settlement.sheet, glory=knight.glory + settlement.glory)
    return replace(passage, knight=knight, checks=settlement.lines)


def _grow_older(passage: Passage) -> Passage:
    return replace(passage, knight=replace(passage.knight, age=passage.knight.age + 1))


def _advance(passage: Passage) -> Passage:
    knight = passage.knight
    levels = tuple(
        _reach(passage.rules, level) for level in levels_due(knight.glory, knight.level_rewarded)
    )
    knight = replace(
        knight,
        chips=knight.chips + sum(level.chips for level in levels),
        level_rewarded=knight.level_rewarded + len(levels),
    )
    return replace(passage, knight=knight, levels=levels)


def _reach(rules: Rules, level: int) -> LevelReached:
    amounts = {unit: gain_at(gains, level) for unit, gains in rules.preset.advancement.items()}
    to_spend = tuple(count(amount, unit) for unit, amount in amounts.items() if amount)
    return LevelReached(level, rules.chips_at(level), to_spend)
