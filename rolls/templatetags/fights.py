from dataclasses import dataclass

from django import template

from campaign.access import controls
from campaign.models import Seat
from characters.queries import find_character
from rolls.fights.exchanges import Exchange

register = template.Library()

register.filter("as_exchange", lambda line: Exchange(line))
register.filter("is_current", lambda line: Exchange(line.root).current is line)


@dataclass(frozen=True)
class NextRoll:
    who: str
    what: str


@register.simple_tag
def next_roll(seat: Seat, exchange: Exchange) -> NextRoll | None:
    """The roll that a round has stopped at, if it is this seat's to make."""
    if not (side := exchange.awaited):
        return None
    character = find_character(seat.campaign_id, side.character)
    if not (seat.is_gm or (character and controls(seat, character))):
        return None
    reckoning = exchange.worked if seat.is_gm else exchange.reckoned
    return NextRoll(
        side.name, reckoning.awaited.what if reckoning and reckoning.awaited else "again"
    )
