import hashlib
from datetime import timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import limits
from campaign.models import User
from campaign.models.seats import new_token


class SignInLinkQuerySet(models.QuerySet["SignInLink"]):
    def issue(self, user: User | None, destination: str = "/") -> str:
        """The path of a new link. Any earlier one for this account stops working."""
        return self._issue("enter" if user else "set_up", user, destination=destination)

    def issue_reset(self, user: User) -> str:
        return self._issue("reset_password", user, resets_password=True)

    def _issue(self, address: str, user: User | None, **details: object) -> str:
        token = new_token()
        self.filter(user=user).delete()
        expires = timezone.now() + timedelta(days=limits.INVITATION_DAYS)
        self.create(digest=_digest(token), user=user, expires=expires, **details)
        return reverse(address, args=[token])

    def named(self, token: str) -> Self:
        return self.filter(digest=_digest(token), expires__gt=timezone.now())


class SignInLink(models.Model):
    """A link that works once. One with no account creates the owner's."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, "+", null=True)
    destination = models.CharField(max_length=200)
    resets_password = models.BooleanField(default=False)
    expires = models.DateTimeField()

    objects = SignInLinkQuerySet.as_manager()


class Attempt(models.Model):
    """A recent try at a password or a link. It is a row, so that every process counts it.

    Both keys are digests: people type their passwords into the box for their name.
    """

    source = models.CharField(max_length=64, db_index=True)
    target = models.CharField(max_length=64, db_index=True)
    expires = models.DateTimeField(db_index=True)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
