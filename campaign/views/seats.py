from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import for_gms, for_members, for_players, require_gm
from campaign.fields import Form
from campaign.forms import InviteForm, NewSeatForm, SeatForm
from campaign.models import Seat
from campaign.operations import seats as operations
from campaign.queries import seats_at
from campaign.responses import (
    actor,
    answer,
    cleaned,
    even_if_unchanged,
    form_panel,
    go_to,
    page,
    panel,
    posted,
    refusals_on,
    shareable,
)


@for_members
def seats(request: HttpRequest, seat: Seat) -> HttpResponse:
    invitations = seat.campaign.invitations.open().select_related("seat").order_by("-pk")
    links = (
        [(each, shareable(request, each.get_absolute_url())) for each in invitations]
        if seat.is_gm
        else []
    )
    rules = seat.campaign.rules
    return page(
        request,
        seat,
        "campaign/seats.html",
        seats=[(each, rules.style(each.dice_style)) for each in seats_at(seat.campaign)],
        invitations=[(each, link, _qr_code(link)) for each, link in links],
        only_here=request.get_host().startswith(("localhost", "127.")) and not settings.PUBLIC_URL,
    )


@for_gms
def add_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = NewSeatForm(posted(request))
    if form.is_valid():
        operations.add_seat(actor(request, seat), **form.cleaned_data)
        return _back(request, seat)
    hint = "You roll for them. They can be invited to take the seat at any time."
    return form_panel(request, seat, form, "Add a player with no account", "Add player", hint)


@for_gms
def edit_seat(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    other = _seat_at(seat, seat_id)
    form = SeatForm(posted(request), {"name": other.name, "role": other.role})
    if form.is_valid():
        with refusals_on(form):
            with even_if_unchanged():
                operations.change_seat(
                    actor(request, seat), other, **form.values(), seen=form.shown
                )
            return _back(request, seat)
    return panel(request, seat, "campaign/seat.html", f"{other}’s seat", form=form, other=other)


@require_POST
@for_gms
def remove_seat(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    operations.remove_seat(actor(request, seat), _seat_at(seat, seat_id))
    return go_to(request, "home") if seat_id == seat.pk else _back(request, seat)


@for_members
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            operations.remove_seat(actor(request, seat), seat)
            return go_to(request, "account")
    hint = "Your knights and your rolls stay in the campaign. To come back you need an invitation."
    return form_panel(request, seat, form, f"Leave {seat.campaign}", "Leave the campaign", hint)


@require_POST
@for_players
def choose_style(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    if seat_id != seat.pk:
        require_gm(seat, "Each player picks their own dice.")
    other, style = _seat_at(seat, seat_id), request.POST.get("style", "")
    return answer(request, seat, operations.choose_style(actor(request, seat), other, style))


@require_POST
@for_gms
def invite(request: HttpRequest, seat: Seat, seat_id: int | None = None) -> HttpResponse:
    if seat_id is None:
        operations.invite(actor(request, seat), **cleaned(InviteForm(request.POST)))
    else:
        operations.invite(actor(request, seat), seat=_seat_at(seat, seat_id))
    return _back(request, seat)


@require_POST
@for_gms
def revoke(request: HttpRequest, seat: Seat, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(seat.campaign.invitations, pk=invitation_id)
    with even_if_unchanged():
        operations.revoke_invitation(actor(request, seat), invitation)
    return _back(request, seat)


def _seat_at(seat: Seat, seat_id: int) -> Seat:
    return get_object_or_404(seats_at(seat.campaign), pk=seat_id)


def _back(request: HttpRequest, seat: Seat) -> HttpResponse:
    return go_to(request, "seats", seat.campaign_id)


@lru_cache(maxsize=64)
def _qr_code(link: str) -> str:
    return segno.make_qr(link, mask=2).svg_data_uri(scale=4, border=3, light="white")
