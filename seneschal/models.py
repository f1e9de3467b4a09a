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
        token = new_token()
        self.filter(user=user).delete()
        expires = timezone.now() + timedelta(days=limits.INVITATION_DAYS)
        self.create(digest=_digest(token), user=user, destination=destination, expires=expires)
        return reverse("enter" if user else "set_up", args=[token])

    def named(self, token: str) -> Self:
        return self.filter(digest=_digest(token), expires__gt=timezone.now())


class SignInLink(models.Model):
    """A link that works once. One with no account creates the owner's."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, "+", null=True)
    destination = models.CharField(max_length=200)
    expires = models.DateTimeField()

    objects = SignInLinkQuerySet.as_manager()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
