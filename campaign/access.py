"""Who may see and do what. Outsiders get 404, and secrets are dropped in the query."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, Protocol

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import IntegerChoices, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from campaign.journal.threads import Line, line_of
from campaign.models import Audience, Entry, Role, Seat
from campaign.prepared import prepared
from campaign.snapshots import snapshot

View = Callable[..., HttpResponseBase]


class Shown(IntegerChoices):
    """How much of a character the players see. Of a player's knight, they see everything."""

    NOTHING = 0, "Nothing"
    NAME = 1, "The name and description"
    EVERYTHING = 2, "Everything but the GM's notes"


class Person(Protocol):
    """What the policy needs to know of a character."""

    @property
    def name(self) -> str: ...
    @property
    def seat_id(self) -> int | None: ...
    @property
    def shown(self) -> int: ...


def _seated(*roles: Role, otherwise: str = "", one_moment: bool = True) -> Callable[[View], View]:
    """A decorator that admits these roles, and hands the view the visitor's seat.

    A page is drawn from one moment. Otherwise it could read the year before a winter is reopened,
    and look for that winter's report after.
    """

    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def admit(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
            with snapshot() if one_moment and request.method == "GET" else nullcontext():
                seats = _seat(campaign_id, request.user.pk or 0)
                if not seats:
                    raise Http404
                if seats[0].role not in roles:
                    raise PermissionDenied(otherwise)
                return view(request, seats[0], **kwargs)

        return admit

    return decorate


for_members = _seated(Role.GM, Role.PLAYER, Role.SPECTATOR)
for_members_writing = _seated(Role.GM, Role.PLAYER, Role.SPECTATOR, one_moment=False)
"""For a view that writes as it reads, such as one that brings the log's index up to date."""
for_players = _seated(Role.GM, Role.PLAYER, otherwise="Spectators watch, but don't play.")
for_gms = _seated(Role.GM, otherwise="Only a GM can do that.")


def audience_of(seat: Seat) -> Audience:
    return Audience.GMS if seat.is_gm else Audience.TABLE


def visible_entries(seat: Seat) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=seat.campaign_id, audience__lte=audience_of(seat))


def visible_line(seat: Seat, number: int) -> Line:
    """An entry in its thread. A thread has one audience, so all of it is visible too."""
    found = _entry(seat.campaign_id, audience_of(seat), number)
    if not found:
        raise Http404
    return line_of(found[0])


def least_shown(seat: Seat) -> Shown:
    """What must be shown of a character for this seat to know of them at all."""
    return Shown.NOTHING if seat.is_gm else Shown.NAME


def sees(seat: Seat, person: Person) -> bool:
    return seat.is_gm or person.shown == Shown.EVERYTHING


def controls(seat: Seat, person: Person) -> bool:
    return seat.is_gm or (seat.plays and person.seat_id == seat.pk and sees(seat, person))


def require_control(seat: Seat, person: Person) -> None:
    if not controls(seat, person):
        raise PermissionDenied(f"{person.name} isn't your knight.")


def require_gm(seat: Seat, message: str) -> None:
    if not seat.is_gm:
        raise PermissionDenied(message)


@prepared
def _seat(campaign: int, user: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(campaign=campaign, user=user, campaign__deleted=None)
    return seats.select_related("campaign")


@prepared
def _entry(campaign: int, audience: int, number: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign, audience__lte=audience, number=number)
