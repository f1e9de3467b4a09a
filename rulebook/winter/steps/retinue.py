"""Squires and horses."""

from rulebook.outcomes import Outcome
from rulebook.winter.effects import HorseLost, HorseWeakened, SquireLeft
from rulebook.winter.figures import HorseFate
from rulebook.winter.household import Steed, tag
from rulebook.winter.passage import Passage, Why
from rulebook.winter.steps.upkeep import modifier_for

RIDING = "Horsemanship"


def release_squires(passage: Passage) -> None:
    for squire in passage.squires:
        if squire.age is not None and squire.age + 1 >= passage.figures.aging.squires_leave_at:
            text = f"{squire.name} is a squire no longer"
            why = Why(f"turns {squire.age + 1}")
            passage.befall(tag("character", squire.id), text, why, SquireLeft(squire.id))


def tend_horses(passage: Passage) -> None:
    stable = passage.figures.stable
    for horse in passage.horses:
        if not stable.rolls_for.get(horse.kind, True):
            continue
        for_age = stable.each_year * max(horse.age - stable.old_at, 0)
        modifiers = {"for age": for_age} | modifier_for(passage, "horses")
        fate, why = passage.consult(tag("horse", horse.id), horse.name, stable.fates, modifiers)
        if fate is HorseFate.AILING:
            passage.say(f"{horse.name} ails", why)
            fate, why = _nurse(passage, horse)
        match fate:
            case HorseFate.LOST:
                passage.say(f"{horse.name} is lost", why, HorseLost(horse.id))
            case HorseFate.AILING:
                passage.say(f"{horse.name} is weakened", why, HorseWeakened(horse.id))
            case HorseFate.SOUND:
                passage.say(f"{horse.name} is sound", why)


def _nurse(passage: Passage, horse: Steed) -> tuple[HorseFate, Why]:
    score = passage.sheet.score(RIDING) if RIDING in passage.sheet else 0
    outcome, _, why = passage.test(f"{tag('horse', horse.id)}/care", RIDING, score)
    fates = {Outcome.CRITICAL: HorseFate.SOUND, Outcome.FUMBLE: HorseFate.LOST}
    return fates.get(outcome, HorseFate.AILING), why
