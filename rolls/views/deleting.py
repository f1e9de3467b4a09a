from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import for_players, least_shown
from campaign.journal.act import first_answer
from campaign.models import Seat
from campaign.responses import actor, go_to, page, request_key
from characters.deleted import deletions
from characters.queries import controlled_character
from rolls.operations import deleting


@for_players
def deleted(request: HttpRequest, seat: Seat) -> HttpResponse:
    entries = deletions(seat)
    people = seat.campaign.characters.in_bulk([entry.about for entry in entries])
    listed = [(people[entry.about], entry) for entry in entries]
    return page(request, seat, "characters/deleted.html", deletions=listed)


@require_POST
@for_players
def delete(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    # Sent again, this finds nobody to delete, and should still lead to the list.
    if not first_answer(request_key(request)):
        deleting.delete_character(actor(request, seat), controlled_character(seat, character_id))
    return go_to(request, "deleted_people", seat.campaign_id)


@require_POST
@for_players
def bring_back(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    known = seat.campaign.characters.filter(shown__gte=least_shown(seat))
    character = get_object_or_404(known, pk=character_id)
    deleting.bring_back(actor(request, seat), character)
    return go_to(request, character)
