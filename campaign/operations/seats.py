from django.db import transaction

from campaign.edits import Values, as_edited
from campaign.facts import Arranged, Reseated
from campaign.journal import Act, Actor, operation
from campaign.models import Campaign, Invitation, Role, Seat, User
from rulebook.refusal import Refusal


@operation
def add_seat(act: Act, name: str) -> None:
    """Seat a player who has no account, for the GM to roll for."""
    Seat.objects.create(campaign=act.campaign, name=name)
    act.log(Arranged(text=f"{name} has a seat at the table."))


@operation
def change_seat(act: Act, seat: Seat, name: str, role: str, seen: Values | None = None) -> None:
    seat.refresh_from_db()
    held = {"name": seat.name, "role": seat.role}
    name, role = as_edited(held, {"name": name, "role": role}, seen).values()
    if (name, role) == (seat.name, seat.role):
        return
    if role != Role.GM:
        _keep_a_gm(act, seat)
    renamed = f"{name}, " if name != seat.name else ""
    revoked = _revoke_links_seen_by(act, seat) if seat.is_gm and role != Role.GM else ""
    act.log(Reseated(text=f"{seat} is now {renamed}{_a(role)}.{revoked}"))
    seat.name, seat.role = name, role
    seat.save(update_fields=["name", "role"])


@operation
def remove_seat(act: Act, seat: Seat) -> None:
    seat.refresh_from_db()
    if seat.removed:
        return
    _keep_a_gm(act, seat)
    revoked = _revoke_links_seen_by(act, seat)
    act.log(Reseated(text=f"{seat} has left the table.{revoked}"))
    seat.user, seat.removed = None, True
    seat.save(update_fields=["user", "removed"])


@operation
def choose_style(act: Act, seat: Seat, style: str) -> None:
    rules = act.campaign.rules
    if style not in rules.preset.styles:
        raise Refusal(f"{rules.preset.title} isn't played with those dice.")
    if Seat.objects.filter(pk=seat.pk).exclude(dice_style=style).update(dice_style=style):
        act.log(Arranged(text=f"{seat} now rolls the {rules.style(style).title.lower()}."))


@operation
def invite(act: Act, role: str = Role.PLAYER, seat: Seat | None = None) -> None:
    if seat and Seat.objects.filter(pk=seat.pk).exclude(user=None, removed=False).exists():
        raise Refusal(f"{seat}'s seat is not free.")
    Invitation.objects.create(campaign=act.campaign, role=seat.role if seat else role, seat=seat)
    act.log(Arranged(text=f"Made an invitation for {seat or _a(role)}."), secret=True)


@operation
def revoke_invitation(act: Act, invitation: Invitation) -> None:
    if Invitation.objects.open().filter(pk=invitation.pk).update(closed=True):
        text = f"Revoked an invitation for {invitation.seat or _a(invitation.role)}."
        act.log(Arranged(text=text), secret=True)


@operation
def end_streams(act: Act) -> None:
    """Have every open page of the campaign show again that it is signed in."""
    fact = Reseated(text=f"{act.seat} is signed out on other devices.")
    act.log(fact, secret=True, folded=True)


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Seat:
    """Seat an account. Someone already at the table keeps the seat and role that they have."""
    # The lock that every operation takes, so that revoking or deleting can't slip in between.
    Campaign.objects.select_for_update().filter(pk=invitation.campaign_id).first()
    still_open = Invitation.objects.open().filter(pk=invitation.pk).first()
    if seat := Seat.objects.filter(campaign=invitation.campaign_id, user=user).first():
        return seat
    if not still_open or (still_open.seat and still_open.seat.user_id):
        raise Refusal("This invitation is no longer open. Ask your GM for a new one.")
    seat = still_open.seat or Seat(
        campaign=still_open.campaign, name=user.get_username(), role=still_open.role
    )
    seat.user, seat.last_read = user, still_open.campaign.last_entry
    seat.save()
    if not still_open.is_shared:
        Invitation.objects.filter(pk=invitation.pk).update(closed=True)
    _sit_down(Actor(seat))
    return seat


def mark_read(seat: Seat, number: int) -> None:
    """Remember how far a member has read. This is no part of the game, so it isn't logged."""
    number = min(number, seat.campaign.last_entry)
    Seat.objects.filter(pk=seat.pk, last_read__lt=number).update(last_read=number)


@operation
def _sit_down(act: Act) -> None:
    act.log(Arranged(text=f"{act.seat} joins as {_a(act.seat.role)}."))


def _revoke_links_seen_by(act: Act, seat: Seat) -> str:
    """Any link that a member has seen would give them back what they have just lost."""
    # Not only the open ones: those of a deleted campaign open again when it is restored.
    seen = act.campaign.invitations.unspent()
    if not seat.is_gm:
        shared = seen.filter(seat=None).exclude(role=Role.GM) if seat.user_id else seen.none()
        seen = seen.filter(seat=seat) | shared
    return " Invitation links that they could use are revoked." if seen.update(closed=True) else ""


def _keep_a_gm(act: Act, leaving: Seat) -> None:
    gms = act.campaign.seats.filter(role=Role.GM).exclude(user=None)
    # Only a GM can restore a deleted campaign, so one that loses its last is never played again.
    if not (act.campaign.deleted or gms.exclude(pk=leaving.pk).exists()):
        raise Refusal(
            f"{act.campaign} needs a GM. Make someone else one first, or delete the campaign."
        )


def _a(role: str) -> str:
    return "a GM" if role == Role.GM else f"a {role}"
