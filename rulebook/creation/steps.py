"""The parts that a preset's way of making a knight is built from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Self

from rulebook.creation.asked import Answer, Asked
from rulebook.dice import Dice
from rulebook.house_rules import Figure
from rulebook.ideals import Ideals
from rulebook.seeded import SeededDice
from rulebook.sheet import Sheet
from rulebook.start import Start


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
    from_first_level: Mapping[str, int]
    """What Glory Level 1 brings, by the name of one unit of it."""
    asked: Mapping[str, Asked] = field(default_factory=dict)
    rolled: Mapping[str, int] = field(default_factory=dict)
    """The scores that dice have given for the question in hand."""

    def with_rolls(self, dice: Dice, *names: str) -> Self:
        rolled = {name: dice.total(SeededDice(self.seed, name).roll(dice)) for name in names}
        return replace(self.with_scores(rolled), rolled=rolled)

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

    def offers(self, making: Making) -> Collection[str]:
        """The names that an answer can hold."""
        return ()

    def still_offered(self, making: Making, answer: Answer | None) -> Answer | None:
        """An earlier answer, less any skill or faith that a house rule has since left out."""
        if not answer or isinstance(answer, int):
            return answer
        names = self.offers(making)
        if isinstance(answer, Mapping):
            return {name: raises for name, raises in answer.items() if name in names}
        return [name for name in answer if name in names]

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
class Creation(ABC):
    """A preset's figures for making a knight, and the steps that they give."""

    aims: ClassVar[Mapping[str, int]]
    """Scores that make a knight fit to play, which random choices go toward first."""

    virtue: Annotated[int, Figure("A faith's virtues start at", 10, 20)] = 13
    known_traits: Annotated[int, Figure("Traits that a knight is known for", most=5)] = 1
    known_trait: Annotated[int, Figure("Such a trait’s score", 11, 30)] = 16
    passion_points: Annotated[int, Figure("Passion points", most=50)] = 3
    passion_cap: Annotated[int, Figure("Cap on a passion", 1, 40)] = 20

    @abstractmethod
    def steps(self, start: Start, ideals: Ideals) -> tuple[Step, ...]: ...
