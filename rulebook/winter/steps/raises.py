"""Moving a stat by the player's choice, as training and advancement both do."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rulebook.sheet import Kind, Sheet
from rulebook.winter.account import Option
from rulebook.winter.household import subject_of
from rulebook.winter.passage import Passage

SKILLS = (Kind.COMBAT, Kind.SKILL)


class Raise(NamedTuple):
    name: str
    step: int = 1
    note: str = ""


def under(sheet: Sheet, cap: int | None, *kinds: Kind, step: int = 1) -> Iterator[Raise]:
    """A raise for each stat of these kinds that is under the cap, and no further than that."""
    for name in sheet.names(*kinds):
        if (room := step if cap is None else cap - sheet.score(name)) > 0:
            yield Raise(name, min(step, room))


def attributes_under_their_limits(passage: Passage, step: int = 1) -> list[Raise]:
    sheet, limits, wasted = passage.sheet, passage.figures.limits, passage.carried.wasted
    # What want has taken will come back, and mustn't then carry the score past its limit.
    return [
        Raise(name, min(step, room))
        for name in sheet.names(Kind.ATTRIBUTE)
        if (room := limits.get(name, 0) - sheet.score(name) - wasted.get(name, 0)) > 0
    ]


def choose(
    passage: Passage,
    subject: str,
    title: str,
    raises: Callable[[], Iterable[Raise]],
    *others: Option,
    hint: str = "",
    default: str | None = None,
    suggested: str | None = None,
    leads_to: tuple[str, ...] = (),
) -> Raise | str:
    """Ask for one of the raises and make it, or give the value of the other option chosen."""
    sheet = passage.sheet
    offered: dict[str, Raise] = {}

    # Only as far as is needed: checking an answer mustn't cost a list of a hundred.
    def options() -> Iterator[Option]:
        yield from others
        for each in raises():
            name, step, note = each
            offered[value := f"{subject_of(sheet, name)}{step:+}"] = each
            yield Option(value, f"{_change(sheet, name, step)}{note}", sheet[name].kind.heading)

    def best_skill() -> str:
        def merit(value: str) -> tuple[bool, int]:
            name = offered[value].name
            return sheet[name].kind.is_skill, sheet.score(name)

        values = [option.value for option in options() if option.value in offered]
        return suggested or max(values, key=merit, default=None) or others[0].value

    chosen = passage.ask(
        subject,
        title,
        hint=hint,
        options=options,
        default=default,
        suggest=best_skill,
        leads_to=leads_to,
    )
    if made := offered.get(chosen.value):
        passage.sheet = sheet.moved({made.name: made.step})
    return made or chosen.value


def _change(sheet: Sheet, name: str, step: int) -> str:
    score, stat = sheet.score(name), sheet[name]
    if stat.opposite and not score and not sheet.moved({name: step}).score(name):
        # The other side is past 20, so it is the only one that moves.
        name, step = next(each for each in stat.names if each != name), -step
        score = sheet.score(name)
    return f"{name} {score} → {score + step}"
