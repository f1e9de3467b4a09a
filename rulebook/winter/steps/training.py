from collections.abc import Iterator
from functools import partial

from rulebook.sheet import Kind
from rulebook.winter.account import Option
from rulebook.winter.figures import Training
from rulebook.winter.passage import MOST_POINTS, Passage
from rulebook.winter.steps.raises import SKILLS, Raise, attributes_under_their_limits, choose, under
from rulebook.words import again, count

SIZE = "SIZ"
POINTS = "points"
_ONE_OF = "Choose one of these, or a single stat from the lists."


def train(passage: Passage) -> None:
    training = passage.figures.training
    assert training
    for nth in range(1, training.choices + 1):
        _train_once(passage, training, nth)


def _train_once(passage: Passage, training: Training, nth: int) -> None:
    sheet, step = passage.sheet, training.other_step
    attributes = attributes_under_their_limits(passage, step)
    growing = [each for each in attributes if _grows(passage, training, each.name)]

    def raises() -> Iterator[Raise]:
        yield from under(sheet, training.skill_cap, *SKILLS, step=training.skill_step)
        yield from growing
        yield from under(sheet, training.trait_cap, Kind.TRAIT, step=step)
        yield from under(sheet, training.passion_cap, Kind.PASSION, step=step)
        for name in sheet.names(Kind.PASSION):
            if score := sheet.score(name):
                yield Raise(name, -min(step, score))

    others = [Option("none", "No training")]
    if any(under(sheet, training.points_cap, *SKILLS)):
        points = f"{training.dice}+{training.points}" if training.dice else training.points
        others.insert(0, Option(POINTS, f"{points} skill points, up to {training.points_cap}"))
    title = "This year’s training" + (f", {nth} of {training.choices}" * (training.choices > 1))
    chosen = choose(
        passage,
        again("training", nth),
        title,
        raises,
        *others,
        hint=_ONE_OF,
        leads_to=(again(POINTS, nth),),
    )
    if chosen == POINTS:
        _practise(passage, training, nth)
    elif isinstance(chosen, Raise) and chosen.name == SIZE:
        passage.carry(growths=passage.carried.growths + 1)


def _grows(passage: Passage, training: Training, name: str) -> bool:
    until = training.prime_until
    if name == SIZE:
        if training.growths is not None and passage.carried.growths >= training.growths:
            return False
        until = until if training.grows_until is None else training.grows_until
    return passage.house.age <= until


def _practise(passage: Passage, training: Training, choice: int) -> None:
    subject = again(POINTS, choice)
    if training.dice:
        rolled, why = passage.roll(subject, "skill points", training.dice)
        points, why = rolled + training.points, why.then(f"plus {training.points}")
    else:
        points, why = passage.amount(subject, "skill points", training.points, most=MOST_POINTS)
    passage.say(count(points, "skill point"), why)
    for nth in range(1, points + 1):
        raises = partial(under, passage.sheet, training.points_cap, *SKILLS)
        if any(raises()):
            choose(
                passage, f"{again('point', choice)}/{nth}", f"Skill point {nth} of {points}", raises
            )
