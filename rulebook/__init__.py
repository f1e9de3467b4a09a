"""The game as plain Python: values in, values out.

The names here are the documented face for scripts. They use the 5th edition's defaults.
"""

from collections.abc import Sequence
from fractions import Fraction

from rulebook.chips import chip_cost
from rulebook.outcomes import Outcome, Result
from rulebook.reactions import Reaction, reaction
from rulebook.refusal import Refusal
from rulebook.styles import style_named

__all__ = ["Outcome", "Reaction", "Refusal", "Result", "chip_cost", "judge", "odds", "reaction"]


def judge(dice: str, level: int, faces: Sequence[int], **options: bool) -> Result:
    """Judge the faces rolled at a level. `dice` is "classic", "roll-high" or "3d6"."""
    return style_named(dice, **options).judge(level, faces)


def odds(dice: str, level: int, **options: bool) -> dict[Outcome, Fraction]:
    """The exact chance of each of the four outcomes."""
    return style_named(dice, **options).odds(level)
