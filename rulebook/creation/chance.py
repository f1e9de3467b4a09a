"""Choosing for the player: one step, the rest of a draft, or a whole knight."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate

from rulebook.creation.asked import Answer
from rulebook.creation.drafts import Draft, Review, review_of, walk
from rulebook.creation.names import GENDERS, random_homeland, random_name
from rulebook.creation.questions import Choose, Improve, Number
from rulebook.creation.steps import Making, Question, Step
from rulebook.dice import Randomness
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.sheet import PAIR_TOTAL, Kind, Sheet

# JavaScript and every database hold this exactly.
_LARGEST_SEED = 2**31 - 1


def new_draft(randomness: Randomness, *, parent_glory: int | None = None) -> Draft:
    return Draft(randomness.randint(0, _LARGEST_SEED), parent_glory=parent_glory)


def random_knight(
    rules: Rules, randomness: Randomness, *, gender: str = ""
) -> tuple[Draft, Review]:
    """The draft of a legal knight who is fit to play, and what it comes to."""
    gender = gender or GENDERS[randomness.randint(0, 1)]
    name, homeland = random_name(randomness, gender), random_homeland(randomness)
    draft = replace(new_draft(randomness), name=name, gender=gender, homeland=homeland)
    draft, making = _filled_in(rules, draft, randomness, "")
    return draft, review_of(rules, draft, making)


def fill_in(rules: Rules, draft: Draft, randomness: Randomness, *, step: str = "") -> Draft:
    """Finish one step, or all of them. Whatever the player has chosen or spent stays."""
    return _filled_in(rules, draft, randomness, step)[0]


def _filled_in(
    rules: Rules, draft: Draft, randomness: Randomness, step: str
) -> tuple[Draft, Making]:
    creation = rules.preset.creation
    if step and step not in (each.key for each in rules.preset.creation_steps):
        raise Refusal(f"{rules.preset.title} has no step called “{step}”.")
    answers = dict(draft.answers)

    def choose(at: Step, question: Question, making: Making) -> Answer | None:
        given = question.still_offered(making, answers.get(question.key))
        if step in ("", at.key):
            given = answers[question.key] = _finish(
                question, making, given, creation.aims, randomness
            )
        return given

    making = walk(rules, draft, choose)
    return replace(draft, answers=answers), making


def _finish(
    question: Question,
    making: Making,
    given: Answer | None,
    aims: Mapping[str, int],
    randomness: Randomness,
) -> Answer:
    if isinstance(question, Number):
        return randomness.randint(*question.likely) if given is None else given
    if isinstance(question, Choose):
        return given or [_draw(randomness, _commonest_first(question))]
    asked, after = question.ask(making, given)
    if isinstance(question, Improve):
        picked = [option.name for option in asked.options if option.chosen]
        for _ in range(asked.left):
            taken = {side for name in picked for side in making.sheet[name].names}
            names = [o.name for o in asked.options if o.allowed and o.name not in taken]
            picked.append(_draw(randomness, _appeal(after.sheet, names, aims)))
            after = question.taking(making, picked)
        return picked
    raises = Counter({row.name: row.raises for row in asked.rows if row.raises})
    # Points that may be left have a use in a later question, so they stay unspent.
    while any(problem.unfinished for problem in asked.problems):
        rows, left = {row.name: row for row in asked.rows}, asked.left
        appeal = _appeal(after.sheet, [n for n, row in rows.items() if row.can_rise(left)], aims)
        # Asking is the slow part, so several points go on between one look and the next.
        drawn = [_draw(randomness, appeal) for _ in range(left // 3 + 1)]
        for place, name in enumerate(drawn):
            row, others = rows[name]._replace(raises=raises[name]), set(drawn[:place]) - {name}
            undoes_another = after.sheet.opposite(name) in others
            # A row's limit counts only the chips that were spent at the last look.
            shares_chips = row.chips and any(rows[other].chips for other in others)
            if row.can_rise(left) and not (undoes_another or shares_chips):
                raises[name] += 1
                left -= row.cost
        asked, after = question.ask(making, raises)
    return dict(raises)


def _commonest_first(question: Choose) -> dict[str, int]:
    return {name: (len(question.options) - at) ** 3 for at, name in enumerate(question.options)}


def _appeal(sheet: Sheet, names: list[str], aims: Mapping[str, int]) -> dict[str, int]:
    """How likely each stat is to be raised next. Those short of their aim come first."""
    short = {name: aims[name] - sheet.score(name) for name in names if name in aims}
    if wanting := {name: gap for name, gap in short.items() if gap > 0}:
        return wanting
    tastes = {name: _taste(sheet, name, aims) for name in names}
    return tastes if any(tastes.values()) else dict.fromkeys(names, 1)


def _taste(sheet: Sheet, name: str, aims: Mapping[str, int]) -> int:
    stat, score = sheet[name], sheet.score(name)
    if stat.kind is Kind.TRAIT:
        # Never undo the faith's work, and lean to virtues, which make better company.
        leaning = score - PAIR_TOTAL // 2
        return 0 if leaning < 0 else 2 * leaning + (1 if name == stat.opposite else 3)
    if stat.kind is Kind.COMBAT and name not in aims:
        return 1
    return 6 if stat.kind.is_skill else 12


def _draw(randomness: Randomness, weights: Mapping[str, int]) -> str:
    ends = list(accumulate(weights.values()))
    return list(weights)[bisect(ends, randomness.randint(0, ends[-1] - 1))]
