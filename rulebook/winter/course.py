"""A household's whole winter: a pure function of the household, the rules, and the record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rulebook.checks import Settled
from rulebook.rules import Rules
from rulebook.sheet import Sheet
from rulebook.winter.account import Chapter, Lever, Question, Record, Wanted
from rulebook.winter.effects import Effect
from rulebook.winter.figures import Step
from rulebook.winter.household import Carried, Household
from rulebook.winter.passage import Halt, Passage
from rulebook.winter.steps import (
    advancement,
    aging,
    children,
    fame,
    kin,
    retinue,
    training,
    upkeep,
    year,
)

_STEPS: Mapping[Step, Callable[[Passage], None]] = {
    Step.SOLO: year.solo,
    Step.EVENT: year.personal_event,
    Step.CHECKS: year.settle_checks,
    Step.HEALING: year.heal,
    Step.AGING: aging.grow_older,
    Step.UPKEEP: upkeep.keep_house,
    Step.SQUIRES: retinue.release_squires,
    Step.STABLE: retinue.tend_horses,
    Step.MARRIAGE: kin.court,
    Step.CHILDBIRTH: children.bear_children,
    Step.SURVIVAL: children.rear_children,
    Step.KIN: kin.family_event,
    Step.TRAINING: training.train,
    Step.GLORY: fame.yearly_glory,
    Step.ADVANCEMENT: advancement.advance,
}
_FOR_NPCS = (Step.AGING, Step.MARRIAGE, Step.CHILDBIRTH, Step.SURVIVAL)


@dataclass(frozen=True, kw_only=True)
class Course:
    """How far a winter has come. Nothing of it is to be applied while something is `awaited`."""

    awaited: Wanted | Question | None
    steps: tuple[Step, ...]
    done: tuple[Step, ...]
    chapters: tuple[Chapter, ...]
    questions: Mapping[str, Question]
    levers: Mapping[str, Lever]
    effects: tuple[Effect, ...]
    checks: tuple[Settled, ...]
    sheet: Sheet
    glory: int
    level_rewarded: int
    chips: int
    money: int
    reputation: int
    carried: Carried
    dies: bool


def pass_winter(rules: Rules, house: Household, record: Record) -> Course:
    """Goes as far as the first die that hasn't been rolled, or choice that hasn't been made."""
    passage, awaited, done = Passage(rules, house, record), None, []
    steps = tuple(
        step for step in passage.figures.steps if house.head.is_knight or step in _FOR_NPCS
    )
    try:
        for passage.step in steps:
            if house.head.id in passage.dead:
                break
            _STEPS[passage.step](passage)
            done.append(passage.step)
    except Halt as halt:
        awaited = halt.awaited
    return Course(
        awaited=awaited,
        steps=steps,
        done=tuple(done),
        chapters=tuple(Chapter(step, tuple(lines)) for step, lines in passage.lines.items()),
        questions=passage.questions,
        levers=passage.levers,
        effects=tuple(passage.effects),
        checks=tuple(passage.checks),
        sheet=passage.sheet,
        glory=passage.glory,
        level_rewarded=passage.level_rewarded,
        chips=passage.chips,
        money=passage.money,
        reputation=passage.reputation,
        carried=passage.carried,
        dies=house.head.id in passage.dead,
    )
