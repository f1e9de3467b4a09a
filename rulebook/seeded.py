"""Chance that a number decides, so that it can be asked for again instead of being stored.

It comes from a hash because `random` may change its sequences between versions of Python.
"""

from dataclasses import dataclass
from hashlib import sha256

from rulebook.dice import Dice


def lot(seed: int, subject: str, among: int) -> int:
    """From 0 up to, but not including, `among`."""
    return int.from_bytes(sha256(f"{seed}/{subject}".encode()).digest()) % among


@dataclass(frozen=True)
class SeededDice:
    """Dice that fall the same way whenever they are rolled for the same subject."""

    seed: int
    subject: str = ""

    def roll(self, dice: Dice) -> tuple[int, ...]:
        subjects = (f"{self.subject}/{die}" for die in range(dice.count))
        return tuple(lot(self.seed, subject, dice.sides) + 1 for subject in subjects)
