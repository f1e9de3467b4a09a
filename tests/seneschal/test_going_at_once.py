"""Two GMs, or two owners, each go in the belief that the other stays."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection

from campaign.models import Role, User
from campaign.operations.seats import change_seat, remove_seat
from rulebook.refusal import Refusal
from seneschal.accounts.operations import delete_account, set_owner
from tests.cast import Table, account
from tests.databases import postgres_only
from tests.seneschal.signing_in import owning

# SQLite has one writer at a time, and so no such race.
pytestmark = [postgres_only, pytest.mark.django_db(transaction=True)]

ROUNDS = 5
GMS_WAYS = {
    "leaving": lambda one, other: remove_seat(one, one.seat),
    "stepping down": lambda one, other: change_seat(one, one.seat, "Sam", Role.PLAYER),
    "removing the other": lambda one, other: remove_seat(one, other.seat),
    "deleting the account": lambda one, other: delete_account(one.seat.user),
}
OWNERS_WAYS = {
    "unmaking the other": lambda one, other: set_owner(one, other, owns=False),
    "deleting the account": lambda one, other: delete_account(one),
}


def both_at_once(way, first, second):
    ready = Barrier(2)

    def go(one, other):
        with closing(connection):
            connection.ensure_connection()
            ready.wait()
            try:
                way(one, other)
            except (Refusal, PermissionDenied):
                return False
            return True

    with ThreadPoolExecutor(2) as pool:
        return sorted(pool.map(go, [first, second], [second, first]))


def test_a_campaign_keeps_a_gm():
    for name, way in GMS_WAYS.items():
        for turn in range(ROUNDS):
            table = Table("fifth", f"{name} {turn}")
            assert both_at_once(way, table.gm, table.seat("Gareth", Role.GM)) == [False, True]
            assert table.campaign.seats.filter(role=Role.GM).exclude(user=None).count() == 1


def test_the_server_keeps_an_owner():
    for name, way in OWNERS_WAYS.items():
        for turn in range(ROUNDS):
            User.objects.all().delete()
            owners = [owning(account(each)) for each in ("Olwen", "Owain")]
            assert both_at_once(way, *owners) == [False, True], (name, turn)
            assert User.objects.filter(is_superuser=True).count() == 1
