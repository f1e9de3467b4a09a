"""A knight in the making: the choices so far, and what they come to."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from rulebook.creation.asked import Answer, Asked, Problem
from rulebook.creation.steps import GloryLine, Making, Question, Step
from rulebook.glory import gain_at
from rulebook.knights import Knight, new_knight
from rulebook.refusal import Refusal
from rulebook.rules import Rules
from rulebook.seeded import SeededDice


@dataclass(frozen=True)
class Draft:
    seed: int
    """Decides every die, so that leaving, resuming or changing a choice never rolls again."""
    name: str = ""
    gender: str = ""
    homeland: str = ""
    parent_glory: int | None = None
    """Given for an heir, who inherits a share of it."""
    answers: Mapping[str, Answer] = field(default_factory=dict)
    waived: tuple[str, ...] = ()
    """The keys of the problems that the GM lets stand."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "waived": tuple(data.get("waived", ()))})

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"waived": list(self.waived)}

    def chosen(self, question: str) -> str:
        """The name picked for a question such as "faith", "culture" or "class", or ""."""
        picked = self.answers.get(question)
        return picked[0] if isinstance(picked, list | tuple) and picked else ""

    def waiving(self, *keys: str) -> Self:
        return replace(self, waived=tuple(dict.fromkeys((*self.waived, *keys))))


@dataclass(frozen=True)
class Page:
    """One step, ready to draw."""

    key: str
    title: str
    hint: str
    questions: tuple[Asked, ...]

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(problem for asked in self.questions for problem in asked.problems)

    @property
    def answers(self) -> dict[str, Answer]:
        return {asked.key: asked.answer for asked in self.questions}


@dataclass(frozen=True)
class Review:
    knight: Knight
    glory: tuple[GloryLine, ...]
    """The first lines of the knight's ledger."""
    pages: tuple[Page, ...]
    waived: tuple[Problem, ...]
    """The problems that the GM has let stand, and which the knight still has."""

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Those not waived. With none, the knight is ready."""
        return tuple(problem for page in self.pages for problem in page.problems)

    def page(self, key: str) -> Page | None:
        return next((page for page in self.pages if page.key == key), None)

    @property
    def next_page(self) -> Page | None:
        """Where to resume."""
        return next((page for page in self.pages if page.problems), None)


Answerer = Callable[[Step, Question, Making], Answer | None]


def review(rules: Rules, draft: Draft) -> Review:
    """What a draft comes to, however little of it is done."""
    return review_of(rules, draft, _as_answered(rules, draft))


def review_of(rules: Rules, draft: Draft, making: Making) -> Review:
    """For a draft that has just been walked."""
    glory = tuple(line for line in making.glory if line.amount)
    knight = new_knight(
        rules, SeededDice(draft.seed), glory=sum(line.amount for line in glory), chips=making.chips
    )
    pages = tuple(_page(step, making, draft) for step in rules.preset.creation_steps)
    problems = (problem for asked in making.asked.values() for problem in asked.problems)
    waived = tuple(problem for problem in problems if problem.key in draft.waived)
    return Review(replace(knight, sheet=making.sheet), glory, pages, waived)


def answer(rules: Rules, draft: Draft, answers: Mapping[str, Answer]) -> Draft:
    """The draft with these answers, by question. Nonsense is refused; a broken limit is kept."""
    steps = rules.preset.creation_steps
    questions = {q.key: q for step in steps for q in step.parts if isinstance(q, Question)}
    making = _as_answered(rules, draft)
    for key, given in answers.items():
        if key not in questions:
            raise Refusal(f"{rules.preset.title} asks a new knight nothing called “{key}”.")
        if given is None:
            raise Refusal(f"“{questions[key].title}” needs an answer.")
        # Asked here even if the path skips it now, since another choice may bring it back.
        questions[key].ask(making, given)
    plain = {key: _plain(given) for key, given in answers.items()}
    return replace(draft, answers={**draft.answers, **plain})


def presume(rules: Rules, draft: Draft, known: Mapping[str, str]) -> Draft:
    """The draft with each of these picked, by question, where the preset offers it."""
    offered = {
        (asked.key, option.name)
        for page in review(rules, draft).pages
        for asked in page.questions
        for option in asked.options
    }
    return answer(rules, draft, {key: [name] for key, name in offered & set(known.items())})


def walk(rules: Rules, draft: Draft, answerer: Answerer) -> Making:
    """Take a knight through every step, with the answers that `answerer` gives."""
    sheet = rules.preset.starting_sheet(SeededDice(draft.seed))
    chips = rules.chips_at(1) if rules.options.chips else None
    gains = {unit: gain_at(each, 1) for unit, each in rules.preset.advancement.items()}
    making = Making(sheet, draft.seed, chips, _opening_glory(rules, draft), gains)
    for step in rules.preset.creation_steps:
        for part in step.parts:
            if not isinstance(part, Question):
                making = part(making)
            elif part.when(making):
                asked, making = part.ask(making, answerer(step, part, making))
                if making.rolled:
                    asked = replace(asked, rolled=tuple(making.rolled.items()))
                making = replace(making, asked={**making.asked, part.key: asked}, rolled={})
    return making


def _as_answered(rules: Rules, draft: Draft) -> Making:
    return _walked(rules, json.dumps(vars(draft)))


@lru_cache(maxsize=16)
def _walked(rules: Rules, draft_as_json: str) -> Making:
    """Saving a step asks for the same draft three times. Its answers are dicts, and so no key."""
    draft = Draft.from_json(json.loads(draft_as_json))
    given = draft.answers.get
    return walk(
        rules, draft, lambda _, asked, making: asked.still_offered(making, given(asked.key))
    )


def _opening_glory(rules: Rules, draft: Draft) -> tuple[GloryLine, ...]:
    knighting = GloryLine("Knighted", rules.preset.glory.knighting)
    if draft.parent_glory is not None:
        # An heir's share takes the place of the roll, which stands for an unplayed past.
        inherited = rules.preset.glory.inherited(draft.parent_glory)
        return GloryLine("Inherited", inherited), knighting
    if dice := rules.preset.glory.before_knighting:
        youth = dice.total(SeededDice(draft.seed, "Glory").roll(dice))
        return GloryLine("Before knighting", youth), knighting
    return (knighting,)


def _page(step: Step, making: Making, draft: Draft) -> Page:
    keys = (part.key for part in step.parts if isinstance(part, Question))
    questions = (_less_waived(making.asked[key], draft) for key in keys if key in making.asked)
    return Page(step.key, step.title, step.hint, tuple(questions))


def _less_waived(asked: Asked, draft: Draft) -> Asked:
    return replace(asked, problems=tuple(p for p in asked.problems if p.key not in draft.waived))


def _plain(given: Answer) -> Answer:
    """An answer as JSON would give it back."""
    if isinstance(given, Mapping):
        return {name: raises for name, raises in given.items() if raises}
    return given if isinstance(given, int) else list(given)
