"""What goes into a winter besides the household, and the account that it gives of itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulebook.dice import Dice
from rulebook.house_rules import Table
from rulebook.money import in_pounds
from rulebook.winter.figures import Step
from rulebook.words import figure

Faces = tuple[int, ...]
Throw = Callable[["Wanted"], Faces | None]


class Wanted(NamedTuple):
    """A roll that winter calls for."""

    step: Step
    subject: str
    """Made of ids and never of names. With the year and the step, it names the roll for good."""
    label: str
    dice: Dice
    level: int = 0
    """The score that it is rolled against, or for a table the sum of the modifiers."""

    @property
    def key(self) -> str:
        return f"{self.step}/{self.subject}"


class Thrown(NamedTuple):
    faces: Faces
    level: int
    """As it stood then, so that a change made with the die in view can be told."""


class Ruling(NamedTuple):
    """The GM's word on a result."""

    value: int
    reason: str


@dataclass(frozen=True)
class Record:
    """All that has been rolled and decided."""

    dice: Mapping[str, Thrown] = field(default_factory=dict)
    choices: Mapping[str, str] = field(default_factory=dict)
    rulings: Mapping[str, Ruling] = field(default_factory=dict)
    throw: Throw | None = None
    """Is asked for each die that hasn't been rolled, and gives None to stop there."""


class Option(NamedTuple):
    value: str
    label: str
    group: str = ""


@dataclass(frozen=True, kw_only=True)
class Question:
    key: str
    title: str
    hint: str = ""
    """What the choice comes to, so that nobody has to look it up."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """The same, for each group of options."""
    options: Callable[[], Iterable[Option]] | None = None
    """The legal answers, or None where any words will do."""
    default: str | None = None
    """Winter stops for a question that has none."""
    suggest: Callable[[], str] | None = None
    """What is chosen for an absent player."""
    for_gm: bool = False
    leads_to: tuple[str, ...] = ()
    """The subjects of the dice, in the same step, that another answer would be a way out of."""
    sealed: bool = False
    """One of those dice has been rolled, so only the GM can change the answer."""
    by_lot: bool = False
    """The default was drawn, and is to be kept as if it had been chosen."""
    longest: int = 80
    """For an answer in words. The usual length is a name's."""

    def option(self, value: str | None) -> Option | None:
        if value is None or self.options is None:
            return None if value is None else Option(value, value)
        return next((each for each in self.options() if each.value == value), None)


class Lever(NamedTuple):
    """A result that the GM can override."""

    label: str
    value: int
    least: int
    most: int
    table: Table[Any] | None = None
    words: tuple[str, ...] = ()
    """What each value means, from 0 up, where the result is no number."""
    money: bool = False
    """The value is in pence."""

    def written(self, value: int) -> str:
        if self.money:
            return in_pounds(value)
        return self.words[value] if self.words else figure(value)


@dataclass(frozen=True, slots=True)
class Line:
    """One result. It is stored in reports, so a new field needs a default."""

    text: str
    working: str = ""
    """The dice, the modifiers and the table's row."""
    news: bool = False
    """Whether it changes anything that the sheet's figures don't show."""
    earned_by: tuple[int, ...] = ()
    lever: str = ""
    question: str = ""
    idle: bool = False
    """Only for whoever can act on it, as a question in words that nobody has answered is."""


@dataclass(frozen=True, slots=True)
class Chapter:
    step: Step
    lines: tuple[Line, ...]
