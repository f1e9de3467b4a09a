from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_members
from campaign.forms import PlaceForm
from campaign.journal.cards import GLIMPSE
from campaign.models import Seat
from campaign.queries import log_of, visible_adventure
from campaign.responses import (
    actor,
    cleaned,
    even_if_unchanged,
    form_panel,
    go_to,
    page,
    posted,
    refusals_on,
)
from characters.parties import party_of
from characters.queries import knights_of
from rolls.forms.screen import AdventureForm, ClosingForm
from rolls.hauls import hauls_of
from rolls.operations import adventures as operations
from rulebook.words import figure


@for_members
def adventure(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    found, before = visible_adventure(seat, adventure_id), cleaned(PlaceForm(request.GET))["before"]
    return page(
        request,
        seat,
        "rolls/adventure.html",
        adventure=found,
        hauls=hauls_of(found, seat.campaign.rules),
        log=log_of(seat, before, adventure=found.pk, size=GLIMPSE),
        before=before,
    )


@for_gms
def new_adventure(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = AdventureForm(posted(request), knights_of(seat.campaign_id))
    if form.is_valid():
        operations.open_adventure(actor(request, seat), **form.values())
        return go_to(request, seat.campaign)
    return form_panel(request, seat, form, "New adventure", "Open the adventure")


@for_gms
def edit_adventure(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    found = visible_adventure(seat, adventure_id)
    form = AdventureForm(posted(request), knights_of(seat.campaign_id), found)
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                operations.change_adventure(
                    actor(request, seat), found, **form.values(), seen=form.shown
                )
            return go_to(request, found)
    return form_panel(request, seat, form, "Title and party", "Save")


@for_gms
def close_adventure(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    found = visible_adventure(seat, adventure_id)
    form = ClosingForm(posted(request), party_of(seat.campaign_id, found))
    if form.is_valid():
        with refusals_on(form):
            operations.close_adventure(actor(request, seat), found, form.awards())
            return go_to(request, found)
    glory = seat.campaign.rules.preset.glory
    hint = f"An adventure usually gives {glory.adventure}."
    if worths := [haul.worth for haul in hauls_of(found, seat.campaign.rules) if haul.worth]:
        span = " to ".join(figure(each) for each in sorted({min(worths), max(worths)}))
        hint += f" A knight's marks from this one are worth {span}: "
        hint += f"aim at {glory.times_the_marks} times that."
    if seat.campaign.rules.settles_each_adventure:
        hint += " Its marks are settled now, and their Glory comes on top."
    return form_panel(request, seat, form, f"Close “{found}”", "Close the adventure", hint)


@require_POST
@for_gms
def reopen_adventure(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    found = visible_adventure(seat, adventure_id)
    operations.reopen_adventure(actor(request, seat), found)
    return go_to(request, found)
