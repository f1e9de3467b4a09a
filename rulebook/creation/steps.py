"""The parts that a preset's way of making a knight is built from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from rulebook.creation.asked import Answer, Asked
from rulebook.derived import divide
from rulebook.dice import Dice
from rulebook.seeded import SeededDice
from rulebook.sheet import Sheet


@dataclass(frozen=True, slots=True)
class GloryLine:
    reason: str
    amount: int


@dataclass(frozen=True)
class Making:
    """A knight partway through the steps."""

    sheet: Sheet
    seed: int
    chips: int | None
    """None in a campaign without chips."""
    glory: tuple[GloryLine, ...]
    asked: Mapping[str, Asked] = field(default_factory=dict)

    def roll(self, subject: str, dice: Dice) -> int:
        return dice.total(SeededDice(self.seed, subject).roll(dice))

    def chose(self, question: str, name: str) -> bool:
        return any(option.chosen and option.name == name for option in self.asked[question].options)

    def with_scores(self, scores: Mapping[str, int]) -> Self:
        return replace(self, sheet=self.sheet.with_scores(scores))

    def moved(self, steps: Mapping[str, int]) -> Self:
        return replace(self, sheet=self.sheet.moved(steps))


@dataclass(frozen=True)
class Question(ABC):
    key: str
    title: str
    when: Callable[[Making], bool] = field(default=lambda making: True, kw_only=True)

    @abstractmethod
    def ask(self, making: Making, answer: Answer | None) -> tuple[Asked, Making]:
        """The question with its answer so far, and the knight after it.

        An answer that breaks a limit still takes effect, since the GM may waive the limit.
        One that makes no sense is refused.
        """


Effect = Callable[[Making], Making]


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    hint: str
    parts: tuple[Question | Effect, ...]
    """In order: what the player is asked, and what happens without asking."""


@dataclass(frozen=True, kw_only=True)
class Creation:
    steps: tuple[Step, ...]
    aims: Mapping[str, int]
    """Scores that make a knight fit to play, which random choices go toward first."""
    heirs_share: int
    """An heir starts with one part in this many of the parent's Glory."""
    heirs_most: int | None = None

    def inherited_glory(self, parent_glory: int) -> int:
        share = divide(max(parent_glory, 0), self.heirs_share)
        return share if self.heirs_most is None else min(share, self.heirs_most)
