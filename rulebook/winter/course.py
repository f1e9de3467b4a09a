"""A household's whole winter: a pure function of the household, the rules, and the record."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from rulebook.checks import Settled
from rulebook.glory import Level
from rulebook.rules import Rules
from rulebook.sheet import Sheet
from rulebook.winter.account import Chapter, Lever, Line, Question, Record, Wanted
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
_UNASKED = (Step.UPKEEP, Step.MARRIAGE, Step.CHILDBIRTH)
"""Steps that roll on a choice without stopping for it."""


@dataclass(frozen=True, kw_only=True)
class Course:
    """How far a winter has come. Nothing of it is to be applied while something is `awaited`."""

    awaited: Wanted | Question | None
    steps: tuple[Step, ...]
    done: tuple[Step, ...]
    chapters: tuple[Chapter, ...]
    in_time: tuple[Line, ...]
    """Choices in steps still to come, for a player who would make them before their dice fall."""
    read: frozenset[str]
    """The keys of the dice that it has used."""
    turned: tuple[str, ...]
    """Each die that has come to mean something else since it was rolled."""
    questions: Mapping[str, Question]
    levers: Mapping[str, Lever]
    effects: tuple[Effect, ...]
    checks: tuple[Settled, ...]
    sheet: Sheet
    glory: int
    rewarded: Level
    chips: int
    money: int
    reputation: int
    carried: Carried
    dies: bool


def pass_winter(
    rules: Rules, house: Household, record: Record, partner: tuple[Household, Record] | None = None
) -> Course:
    """Goes as far as the first die that hasn't been rolled, or choice that hasn't been made.

    A spouse with a winter of their own goes along step by step, so that each learns of the other's
    death. Neither waits for the other: whoever has yet to roll is taken to live.
    """
    passage = Passage(rules, house, record)
    if partner:
        passage.partner = Passage(rules, *partner)
        passage.partner.partner = passage
    for step in passage.figures.steps:
        for each in filter(None, (passage, passage.partner)):
            _take(each, step)
    steps = tuple(step for step in passage.figures.steps if _plays(house, step))
    in_time = _look_ahead(passage, steps[len(passage.done) + 1 :])
    return Course(
        awaited=passage.awaited,
        steps=steps,
        done=tuple(passage.done),
        chapters=tuple(Chapter(step, tuple(lines)) for step, lines in passage.lines.items()),
        in_time=in_time,
        read=frozenset(passage.read),
        turned=tuple(passage.turned),
        questions={key: _sealed(passage, each) for key, each in passage.questions.items()},
        levers=passage.levers,
        effects=tuple(passage.effects),
        checks=tuple(passage.checks),
        sheet=passage.sheet,
        glory=passage.glory,
        rewarded=passage.rewarded,
        chips=passage.chips,
        money=passage.money,
        reputation=passage.reputation,
        carried=passage.carried,
        dies=house.head.id in passage.dead,
    )


def _plays(house: Household, step: Step) -> bool:
    return house.head.is_knight or step in _FOR_NPCS


def _take(passage: Passage, step: Step) -> None:
    if passage.awaited or not _plays(passage.house, step):
        return
    passage.step = step
    try:
        # The dead take no further step, but their children still have the winter to live through.
        if passage.head.id not in passage.dead or step is Step.SURVIVAL:
            _STEPS[step](passage)
    except Halt as halt:
        passage.awaited = halt.awaited
    else:
        passage.done.append(step)


def _look_ahead(passage: Passage, to_come: tuple[Step, ...]) -> tuple[Line, ...]:
    """Adds the questions that dice still to come will seal, and gives their lines."""
    steps = [step for step in to_come if step in _UNASKED]
    if not steps or passage.head.id in passage.dead:
        return ()
    scout = Passage(passage.rules, passage.house, replace(passage.record, throw=None))
    scout.spouse = passage.spouse
    for scout.step in steps:
        with suppress(Halt):
            _STEPS[scout.step](scout)
    found = {key: each for key, each in scout.questions.items() if each.leads_to}
    passage.questions |= found
    return tuple(line for lines in scout.lines.values() for line in lines if line.question in found)


def _sealed(passage: Passage, question: Question) -> Question:
    step = question.key.partition("/")[0]
    dice = tuple(f"{step}/{subject}/" for subject in question.leads_to)
    # One whose answer has become illegal is asked again, and its player must be able to answer.
    if question is not passage.awaited and any(k.startswith(dice) for k in passage.dice):
        return replace(question, sealed=True)
    return question
