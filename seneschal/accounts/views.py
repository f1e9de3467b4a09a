"""The ways in. Nobody gets an account without a link from the terminal or from a GM."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from campaign.models import Invitation, Seat
from campaign.operations.seats import accept_invitation
from campaign.responses import page, posted
from characters.queries import knights_played_by
from seneschal.accounts.forms import NAME_TAKEN, SignUpForm
from seneschal.models import SignInLink

SPENT = "This link has been used, or is too old. Start the server again for a new one."
CLOSED = "This invitation is no longer open. Ask your GM for a new one."


@login_required
def home(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.filter(user=request.user.pk).select_related("campaign")
    knights = knights_played_by(seats)
    tables = [
        (seat, [knight for knight in knights if knight.seat_id == seat.pk])
        for seat in seats.order_by("campaign__name")
    ]
    return page(request, None, "seneschal/home.html", tables=tables)


def set_up(request: HttpRequest, token: str) -> HttpResponse:
    links = SignInLink.objects.named(token).filter(user=None)
    if not links.exists():
        raise PermissionDenied(SPENT)
    form = SignUpForm(posted(request))
    if not form.is_valid():
        return page(request, None, "seneschal/set_up.html", form=form)
    owner = form.save(commit=False)
    owner.is_superuser = True
    with transaction.atomic():
        if not links.delete()[0]:
            raise PermissionDenied(SPENT)
        owner.save()
    login(request, owner)
    return redirect("new_campaign")


@require_GET
def enter(request: HttpRequest, token: str) -> HttpResponse:
    link = SignInLink.objects.named(token).exclude(user=None).first()
    if not (link and link.delete()[0]):
        raise PermissionDenied(SPENT)
    login(request, link.user)
    return redirect(link.destination)


def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := Invitation.objects.open().filter(token=token).first()):
        raise PermissionDenied(CLOSED)
    if request.user.is_authenticated:
        if request.method == "POST":
            return redirect(accept_invitation(invitation, request.user).campaign)
        return page(request, None, "seneschal/join.html", invitation=invitation)
    form = SignUpForm(posted(request))
    if form.is_valid():
        # Hashing the password is slow, so it is done before the transaction holds the database.
        user = form.save(commit=False)
        try:
            with transaction.atomic():
                user.save()
                seat = accept_invitation(invitation, user)
        except IntegrityError:
            # A double click sends the form again while the first is still hashing.
            form.add_error("username", NAME_TAKEN)
        else:
            login(request, user)
            return redirect(seat.campaign)
    return page(request, None, "seneschal/join.html", invitation=invitation, form=form)
