"""Someone's own campaigns and account."""

from typing import cast

from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.models import Seat, User
from campaign.responses import form_panel, go_to, page, posted, refusals_on
from characters.queries import knights_played_by
from seneschal.accounts import operations
from seneschal.accounts.devices import remember
from seneschal.accounts.forms import DeleteAccountForm, PasswordForm


@login_required
def home(request: HttpRequest) -> HttpResponse:
    seats = _seats(request)
    knights = knights_played_by(seats)
    tables = [
        (seat, [knight for knight in knights if knight.seat_id == seat.pk])
        for seat in seats
        if not seat.campaign.deleted
    ]
    deleted = [seat for seat in seats if seat.campaign.restorable_until]
    return page(request, None, "seneschal/home.html", tables=tables, deleted=deleted)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    places = _seats(request).filter(campaign__deleted=None)
    changed = "changed" in request.GET
    return page(request, None, "seneschal/account.html", places=places, changed=changed)


@login_required
def password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request, posted(request))
    if not form.is_valid():
        return page(request, None, "seneschal/password.html", form=form)
    operations.save_password(user := form.save(commit=False))
    update_session_auth_hash(request, user)
    return remember(redirect(reverse("account", query={"changed": "password"})), user)


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(request, posted(request))
    if form.is_valid():
        with refusals_on(form):
            operations.delete_account(cast(User, request.user))
            logout(request)
            return go_to(request, "sign_in")
    hint = (
        "This can't be undone. You leave every campaign, and can no longer restore a deleted one. "
        "Your knights, your rolls and your name stay in each campaign's log."
    )
    return form_panel(request, None, form, "Delete your account", "Delete my account", hint)


def _seats(request: HttpRequest) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user=request.user.pk).select_related("campaign")
    return seats.order_by("campaign__name")
