"""What a roll leaves on the sheet, and what that comes to when it is settled."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import ClassVar

from rulebook.outcomes import Outcome
from rulebook.sheet import Kind, Sheet


class Mark(IntEnum):
    """In rising order: a stat shows the highest that it has earned. Any mark counts as a tick."""

    SLASH = 1
    CROSS = 2
    STAR = 3

    @classmethod
    def of(cls, outcome: Outcome) -> "Mark":
        return {Outcome.CRITICAL: cls.CROSS, Outcome.FUMBLE: cls.STAR}.get(outcome, cls.SLASH)


class Ticks(StrEnum):
    """Which rolls tick a stat without the GM's say."""

    CRITICALS = "criticals"
    SUCCESSES = "successes"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Settled:
    """What one stat's check came to."""

    name: str
    sign: str
    score: int
    working: str
    glory: int = 0
    step: int = 0


@dataclass(frozen=True)
class Settlement:
    sheet: Sheet
    lines: tuple[Settled, ...]

    @property
    def glory(self) -> int:
        return sum(line.glory for line in self.lines)


ExperienceDie = Callable[[str], int]
"""Gives the d20 rolled for the named stat."""


class Checks(ABC):
    noun: ClassVar[str]
    signs: ClassVar[Mapping[Mark, str]]
    by_hand: ClassVar[tuple[Mark, ...]]
    """The checks that a GM can tell apart when giving one."""
    worth_glory: ClassVar[bool]

    def can_check(self, kind: Kind) -> bool:
        return kind is not Kind.DIRECTED

    def describe(self, mark: Mark) -> str:
        return f"{self.noun} {self.signs[mark]}"

    @abstractmethod
    def earned(
        self, sheet: Sheet, name: str, outcome: Outcome, *, inspiring: bool = False
    ) -> tuple[str, Mark] | None:
        """The stat that a roll of `name` checks, and how."""

    def given(self, sheet: Sheet, name: str, outcome: Outcome) -> tuple[str, Mark]:
        """Where a roll's check goes if it is to have one, by the dice or by the GM's say."""
        return name, Mark.of(outcome)

    def settle(self, sheet: Sheet, marks: Mapping[str, Mark], die: ExperienceDie) -> Settlement:
        # Every line reads the scores as they stood, and only then does any of them move.
        lines = tuple(
            self._settle(name, marks[name], sheet.score(name), die)
            for name in sheet.names()
            if name in marks and self.can_check(sheet[name].kind)
        )
        return Settlement(sheet.moved({line.name: line.step for line in lines if line.step}), lines)

    @abstractmethod
    def _settle(self, name: str, mark: Mark, score: int, die: ExperienceDie) -> Settled: ...


@dataclass(frozen=True)
class Marks(Checks):
    noun = "mark"
    signs = {Mark.SLASH: "/", Mark.CROSS: "X", Mark.STAR: "✳"}
    by_hand = tuple(Mark)
    worth_glory = True

    def earned(
        self, sheet: Sheet, name: str, outcome: Outcome, *, inspiring: bool = False
    ) -> tuple[str, Mark] | None:
        return self.given(sheet, name, outcome) if self.can_check(sheet[name].kind) else None

    @staticmethod
    def worth(mark: Mark, score: int) -> int:
        return score if mark is Mark.SLASH else 2 * score

    def _settle(self, name: str, mark: Mark, score: int, die: ExperienceDie) -> Settled:
        drops = mark is Mark.STAR and score > 0
        working = "the score in Glory" if mark is Mark.SLASH else "twice the score in Glory"
        if drops:
            working += ", then it drops by 1"
        return Settled(name, self.signs[mark], score, working, self.worth(mark, score), -drops)


@dataclass(frozen=True)
class Experience(Checks):
    noun = "tick"
    signs = dict.fromkeys(Mark, "✓")
    by_hand = (Mark.SLASH,)
    worth_glory = False

    ticks: Ticks = Ticks.CRITICALS
    opposed_traits: bool = True

    def can_check(self, kind: Kind) -> bool:
        return kind not in (Kind.ATTRIBUTE, Kind.DIRECTED)

    def earned(
        self, sheet: Sheet, name: str, outcome: Outcome, *, inspiring: bool = False
    ) -> tuple[str, Mark] | None:
        if self.ticks is Ticks.NONE or not self.can_check(sheet[name].kind):
            return None
        ticked, mark = self.given(sheet, name, outcome)
        any_success = inspiring or self.ticks is Ticks.SUCCESSES
        if ticked != name or outcome is Outcome.CRITICAL or (outcome.succeeds and any_success):
            return ticked, mark
        return None

    def given(self, sheet: Sheet, name: str, outcome: Outcome) -> tuple[str, Mark]:
        if outcome is Outcome.FUMBLE and self.opposed_traits and sheet.opposite(name):
            return sheet.opposite(name), Mark.SLASH
        return super().given(sheet, name, outcome)

    def _settle(self, name: str, mark: Mark, score: int, die: ExperienceDie) -> Settled:
        face = die(name)
        if face > score:
            working = f"rolled {face}, over {score}"
        else:
            working = "rolled a 20" if face == 20 else f"rolled {face}, not over {score}"
        return Settled(name, self.signs[mark], score, working, step=int(face > score or face == 20))
