import secrets
from datetime import datetime, timedelta
from typing import Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import limits
from campaign.models.campaigns import Campaign


class User(AbstractUser):
    """An account on this server. The server's owner is its superuser."""

    # Django's own field refuses spaces, and this is the name that the table sees.
    username = models.CharField("name", max_length=limits.NAME, unique=True)


class Role(models.TextChoices):
    PLAYER = "player", "Player"
    SPECTATOR = "spectator", "Spectator"
    GM = "gm", "GM"


class Seat(models.Model):
    """A place at the table. It needs no account if the GM rolls for it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, "seats", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, "seats", null=True, blank=True)
    name = models.CharField(max_length=limits.NAME)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    dice_style = models.CharField(max_length=10, blank=True)
    removed = models.BooleanField(default=False)
    last_read = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_account"),
            # Access goes by account, so this alone keeps a removed member out.
            models.CheckConstraint(
                condition=models.Q(removed=False) | models.Q(user=None),
                name="a_removed_seat_has_no_account",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR


def new_token() -> str:
    return secrets.token_urlsafe(18)


def invitation_expiry() -> datetime:
    return timezone.now() + timedelta(days=limits.INVITATION_DAYS)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def unspent(self) -> Self:
        return self.filter(closed=False, expires__gt=timezone.now())

    def open(self) -> Self:
        return self.unspent().filter(campaign__deleted=None)


class Invitation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, "invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Role)
    seat = models.ForeignKey(Seat, models.CASCADE, "+", null=True, blank=True)
    expires = models.DateTimeField(default=invitation_expiry)
    closed = models.BooleanField(default=False)

    objects = InvitationQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def is_shared(self) -> bool:
        """A link for players or spectators serves the whole group. Any other works once."""
        return self.seat_id is None and self.role != Role.GM
