"""Real dice, typed in by whoever rolled them."""

import re
from dataclasses import dataclass

from rulebook.dice import Dice
from rulebook.refusal import Refusal


class DiceWanted(Exception):
    """Nothing has been typed yet. The operation is abandoned, and sent again with the faces."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice


@dataclass(frozen=True)
class TypedDice:
    text: str | None

    def roll(self, dice: Dice) -> tuple[int, ...]:
        if self.text is None:
            raise DiceWanted(dice)
        words = re.split(r"[\s,+;]+", self.text.strip())
        if dice.count > 1 and dice.sides < 10 and len(words) == 1 and len(words[0]) == dice.count:
            # A phone's number pad has no space key.
            words = list(words[0])
        if not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
            raise Refusal(f"Type what each die shows, from 1 to {dice.sides}.")
        faces = tuple(map(int, words))
        dice.verify(faces)
        return faces
