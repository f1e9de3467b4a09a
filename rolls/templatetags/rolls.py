from dataclasses import dataclass

from django import template

from campaign.access import controls
from campaign.journal.threads import Line
from campaign.models import Seat
from characters.facts import CheckChanged
from characters.queries import find_character
from rolls.operations.chips import why_unmovable
from rolls.operations.moods import mood_in_words
from rolls.queries import Wanted, wanted_of
from rolls.threads import Roll, Summons, awaits_reveal
from rulebook import chips
from rulebook.outcomes import Outcome

register = template.Library()

register.filter("as_roll", lambda line: Roll(line))
register.filter("as_summons", lambda line: Summons(line))
register.filter("was_checked", lambda line: bool(line.following(CheckChanged)))
register.filter("awaits_reveal", awaits_reveal)
register.filter("mood_in_words", mood_in_words)


@dataclass(frozen=True)
class Offers:
    """What a reader can do about a roll of theirs."""

    roll: Roll
    purchases: list[tuple[Outcome, int]]
    """The other outcomes that the knight can afford, with their prices."""


@register.simple_tag
def offers_for(seat: Seat, line: Line) -> Offers | None:
    character, roll = find_character(seat.campaign_id, line.entry.about), Roll(line)
    if not (line.stands and character and controls(seat, character)):
        return None
    prices = {} if why_unmovable(seat.campaign, roll) else chips.offers(roll.fact.outcome)
    return Offers(roll, [offer for offer in prices.items() if offer[1] <= character.chips])


@register.simple_tag
def wanted_for(seat: Seat, line: Line) -> list[Wanted]:
    return wanted_of(seat, [Summons(line)])
