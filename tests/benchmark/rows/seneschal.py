"""The ways in. Those that take a password are sent by the rows in `last`."""

from functools import partial

from campaign.models import Invitation, User
from seneschal.models import SignInLink
from tests.benchmark import row

page = partial(row.page, in_campaign=False)
action = partial(row.action, in_campaign=False, htmx=False, status=302)


def owners_link(world):
    return SignInLink.objects.issue(None).split("/")[-2]


def guests_link(world):
    return SignInLink.objects.issue(world.guest).split("/")[-2]


def invitation(world):
    return Invitation.objects.create(campaign_id=world.id, role="spectator").token


def reset_link(world):
    return SignInLink.objects.issue_reset(world.guest).split("/")[-2]


def owning(world):
    User.objects.filter(pk=world.gm.seat.user_id).update(is_superuser=True)


def guest(world):
    return world.guest.pk


ROWS = [
    page("home", by="player"),
    page("health", by="guest"),
    page("password"),
    page("account", by="player"),
    page("delete_account"),
    page("all_accounts", given=owning),
    page("set_owner", guest, given=owning),
    action("set_owner", guest, given=owning),
    action("issue_reset", guest, given=owning, status=200),
    page("reset_password", reset_link, by="guest"),
    page("new_campaign"),
    page("sign_in", by="guest"),
    page("set_up", owners_link, by="guest"),
    page("join", invitation, by="guest"),
    # The guest is signed in from here to the end of each round.
    page("enter", guests_link, by="guest", status=302),
    action("join", invitation, by="guest"),
    action("new_campaign", send={"name": "Logres", "preset": "sixth", "year": 508}, by="guest"),
    action("sign_out", by="guest"),
]
