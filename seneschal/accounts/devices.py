"""Telling a player's own browser from a stranger's, even when the two share an address."""

import ipaddress
import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.models import User

REMEMBERED = timedelta(days=400)
"""The longest that browsers keep a cookie."""


def remember(response: HttpResponse, user: User) -> HttpResponse:
    """Mark the browser as one that this account has been signed in on, until its next password."""
    response.set_signed_cookie(
        _cookie(user),
        secrets.token_hex(12),
        salt=user.get_session_auth_hash(),
        max_age=REMEMBERED,
        path=reverse("sign_in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def known_device(request: HttpRequest, user: User) -> str | None:
    return request.get_signed_cookie(
        _cookie(user), None, salt=user.get_session_auth_hash(), max_age=REMEMBERED
    )


def network_of(request: HttpRequest) -> str:
    """The sender's address. In IPv6 one household has a whole /64 to pick addresses from."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        long = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(long.ipv4_mapped or ipaddress.IPv6Network((int(long), 64), strict=False))


def _cookie(user: User) -> str:
    # One for each account, because a household may share a tablet.
    return f"{settings.SESSION_COOKIE_NAME}_device_{user.pk}"
