"""Passion rolls for inspiration, and the states of mind that they leave."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulebook.outcomes import Outcome
from rulebook.sheet import Kind


@dataclass(frozen=True, slots=True)
class Mood:
    """A lasting effect. It modifies one stat, or every roll if it names none."""

    name: str
    modifier: int = 0
    stat: str = ""
    then: str = ""
    """The mood that follows when this one is ended."""

    def bears_on(self, stat: str) -> bool:
        return bool(self.modifier) and self.stat in ("", stat)


MADNESS = Mood("Madness")
MELANCHOLY = Mood("Melancholy")


@dataclass(frozen=True)
class Stirring:
    """One row of an inspiration table."""

    bonus: int = 0
    or_doubled: bool = False
    mood: Mood | None = None
    passion_step: int = 0
    roll_again: bool = False

    def mood_for(self, stat: str, score: int) -> Mood | None:
        if not self.bonus:
            return self.mood
        return Mood("Inspired", max(self.bonus, score if self.or_doubled else 0), stat)


@dataclass(frozen=True)
class Inspiration:
    inspires: tuple[Kind, ...]
    first_roll: Mapping[Outcome, Stirring]
    second_roll: Mapping[Outcome, Stirring] | None = None

    def row(self, outcome: Outcome, *, second: bool = False) -> Stirring:
        return (self.second_roll if second and self.second_roll else self.first_roll)[outcome]
