"""The solo is an ordinary roll, so a winter reads it from the log."""

from campaign.journal.threads import lines_of
from rolls.facts.rolls import Spent
from rolls.threads import Roll
from rulebook.winter.figures import Step
from rulebook.winter.household import Solo
from rulebook.words import count

SOLO_ROLL = f"{Step.SOLO}/roll"
"""Among the choices, the number of the entry that holds the solo."""


def solo_at(campaign: int, number: int) -> Solo | None:
    """As it stands now, or None if it has been undone."""
    roll = Roll(lines_of(campaign, [number])[number])
    if not roll.line.stands:
        return None
    fact, final = roll.fact, roll.final
    working = fact.why
    if isinstance(final, Spent):
        price = count(final.chips, "chip")
        working += f"; then {price} through {final.passion}"
    return Solo(number, fact.stat, fact.level, working, final.outcome)
