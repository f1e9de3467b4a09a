"""What is done to an account as a whole. Each reaches every table where it has a seat."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from campaign.journal import Actor
from campaign.models import Seat, User
from campaign.operations.seats import end_streams, remove_seat
from rulebook.refusal import Refusal
from seneschal.models import SignInLink

OWNERS_ONLY = "Only the server's owner can do that."


@transaction.atomic
def save_password(user: User) -> None:
    """Store the password that has been set on this account, and end every older way in.

    Django ends the sessions, each of which holds a digest of the password that it began with.
    """
    if not User.objects.filter(pk=user.pk).update(password=user.password):
        raise Refusal("This account has been deleted.")
    SignInLink.objects.filter(user=user).delete()
    for seat in _seats_of(user).filter(campaign__deleted=None):
        end_streams(Actor(seat))


@transaction.atomic
def delete_account(user: User) -> None:
    """Leave every table first. The seats stay, and so the log still says who did what."""
    _stand_down(user, _lock_owners())
    # Locked, so that it can't found a campaign meanwhile and leave that with no GM.
    for account in User.objects.select_for_update().filter(pk=user.pk):
        for seat in _seats_of(account):
            remove_seat(Actor(seat), seat)
        account.delete()


@transaction.atomic
def set_owner(by: User, user: User, *, owns: bool) -> None:
    if by not in (owners := _lock_owners()):
        raise PermissionDenied(OWNERS_ONLY)
    if not owns:
        _stand_down(user, owners)
    User.objects.filter(pk=user.pk).update(is_superuser=owns)


def _stand_down(user: User, owners: list[User]) -> None:
    if owners == [user]:
        raise Refusal("This server needs an owner. Make someone else one first.")
    if user in owners:
        # They may have kept a link that they made, and it would give them another's account.
        SignInLink.objects.filter(resets_password=True).delete()


def _lock_owners() -> list[User]:
    """So that two owners can't each stand down in the belief that the other stays."""
    return list(User.objects.select_for_update().filter(is_superuser=True).order_by("pk"))


def _seats_of(user: User) -> QuerySet[Seat]:
    # Always in this order, or two accounts could each hold a campaign that the other waits for.
    return Seat.objects.filter(user=user).order_by("campaign")
