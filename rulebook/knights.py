"""A knight as the rules see one."""

from dataclasses import dataclass

from rulebook.dice import DiceSource, throw
from rulebook.glory import Level
from rulebook.rules import Rules
from rulebook.sheet import Sheet


@dataclass(frozen=True)
class Knight:
    sheet: Sheet
    age: int
    glory: int
    chips: int
    rewarded: Level
    """The highest Glory Level already paid for, so that none is paid twice."""


def new_knight(
    rules: Rules,
    dice: DiceSource,
    *,
    age: int | None = None,
    glory: int | None = None,
    chips: int | None = None,
) -> Knight:
    """A knight fresh from knighting, or one who joins with a past and has had its rewards."""
    sheet = rules.preset.starting_sheet(dice)
    if glory is None:
        youth = rules.preset.glory.before_knighting
        glory = rules.preset.glory.knighting + (throw(dice, youth) if youth else 0)
    return Knight(
        sheet,
        age=rules.preset.start.age if age is None else age,
        glory=glory,
        chips=rules.chips_at(1) if chips is None else chips,
        rewarded=rules.preset.glory.level_on_joining(glory),
    )
