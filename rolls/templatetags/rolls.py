from django import template
from django.template import Context

from campaign.journal.threads import Line
from campaign.models import Seat
from characters.facts import CheckChanged
from characters.queries import find_character
from rolls.offers import Offers, offers
from rolls.operations.moods import mood_in_words
from rolls.queries import Wanted, wanted_of
from rolls.threads import Roll, Summons, awaits_reveal

register = template.Library()

register.filter("as_roll", lambda line: Roll(line))
register.filter("as_summons", lambda line: Summons(line))
register.filter("was_checked", lambda line: bool(line.following(CheckChanged)))
register.filter("awaits_reveal", awaits_reveal)
register.filter("mood_in_words", mood_in_words)


@register.simple_tag(takes_context=True)
def offers_for(context: Context, seat: Seat, line: Line) -> Offers | None:
    """A view that already has the roll's character hands it on as `roller`."""
    character = context.get("roller") or find_character(seat.campaign_id, line.entry.about)
    return offers(seat, character, Roll(line)) if character else None


@register.simple_tag
def wanted_for(seat: Seat, line: Line) -> list[Wanted]:
    return wanted_of(seat, [Summons(line)])
