"""Handfuls of dice, and the sources that roll them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Protocol, Self

from rulebook.refusal import Refusal
from rulebook.words import signed

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_BONUS = 10_000

_NOTATION = re.compile(r"(\d{0,9}) ?d ?(\d{0,9}) ?(?:([+-]) ?(\d{1,9}))?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int = 6
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `4d6+2`, `d20`, or `2d+1` as GURPS writes six-sided dice."""
        match = _NOTATION.fullmatch(" ".join(text.lower().replace("−", "-").split()))
        if not match:
            raise Refusal("Write dice like 4d6+2 or d20.")
        count, sides, sign, bonus = match.groups()
        dice = cls(int(count or 1), int(sides or 6), int(sign + bonus) if sign else 0)
        if not 1 <= dice.count <= MOST_DICE:
            raise Refusal(f"Roll from 1 to {MOST_DICE} dice at a time.")
        if not 2 <= dice.sides <= MOST_SIDES:
            raise Refusal(f"A die has from 2 to {MOST_SIDES:,} sides.")
        if abs(dice.bonus) > LARGEST_BONUS:
            raise Refusal(f"Add or take away at most {LARGEST_BONUS:,}.")
        return dice

    def __str__(self) -> str:
        # No thousands separator, so that `parse` can read it back.
        bonus = signed(self.bonus).replace(",", "") if self.bonus else ""
        return f"{self.count}d{self.sides}{bonus}"

    def total(self, faces: Sequence[int]) -> int:
        self.verify(faces)
        return sum(faces) + self.bonus

    def verify(self, faces: Sequence[int]) -> None:
        """Refuse faces that these dice could not have shown."""
        if len(faces) != self.count:
            wanted = "one die" if self.count == 1 else f"{self.count} dice"
            raise Refusal(f"This roll takes {wanted}, not {len(faces)}.")
        for face in faces:
            if face not in range(1, self.sides + 1):
                raise Refusal(f"A d{self.sides} shows 1 to {self.sides}, not {face}.")

    def throws(self) -> Iterator[tuple[int, ...]]:
        """Every way these dice can fall, each equally likely."""
        return product(range(1, self.sides + 1), repeat=self.count)


D6 = Dice(1)
D20 = Dice(1, 20)
THREE_D6 = Dice(3)


class DiceSource(Protocol):
    def roll(self, dice: Dice) -> tuple[int, ...]: ...


class Randomness(Protocol):
    def randint(self, a: int, b: int) -> int: ...


@dataclass(frozen=True)
class RandomDice:
    randomness: Randomness

    def roll(self, dice: Dice) -> tuple[int, ...]:
        return tuple(self.randomness.randint(1, dice.sides) for _ in range(dice.count))


def throw(source: DiceSource, dice: Dice) -> int:
    return dice.total(source.roll(dice))


def randomness_from(source: DiceSource) -> Randomness:
    """For choices that aren't dice, such as a name, so that seeded dice decide them too."""
    return _ByDice(source)


@dataclass(frozen=True)
class _ByDice:
    source: DiceSource

    def randint(self, a: int, b: int) -> int:
        return throw(self.source, Dice(1, b - a + 1, a - 1))
