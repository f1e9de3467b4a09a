"""The pages of one character, which share a heading and the way between them."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.access import controls
from campaign.models import Seat
from campaign.responses import page
from characters.models import Character
from characters.queries import sheet_of
from characters.standing import Standing


def leaf(
    request: HttpRequest, seat: Seat, character: Character, name: str, **context: Any
) -> HttpResponse:
    return page(
        request,
        seat,
        f"characters/{name}.html",
        leaf=name,
        character=character,
        standing=Standing(seat.campaign.rules, character, sheet_of(character)),
        age=character.age_in(seat.campaign.year),
        in_hand=controls(seat, character),
        **context,
    )
