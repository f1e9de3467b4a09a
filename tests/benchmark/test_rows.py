import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from campaign.models import Campaign, Entry
from characters.models import Character
from tests.benchmark.client import uploads_in
from tests.benchmark.history import Year, last_ids
from tests.benchmark.rows import APPS, LEFT_OUT, last, winter
from tests.benchmark.world import FIRST_YEAR, World
from tests.databases import sqlite_only

LAST = last.ROWS + last.PASSWORDS
ROWS = [row for app in [*APPS, LAST] for row in app]
WRITES = re.compile("INSERT|UPDATE|DELETE")
WRITE_AS_THEY_READ = {"log", "log_csv", "log_json", "luck"}


def test_every_named_address_is_timed_or_left_out_for_a_reason():
    names = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    timed = {row.name for row in ROWS}
    assert names - timed == set(LEFT_OUT)
    assert all(LEFT_OUT.values())


def test_no_two_rows_share_a_label():
    assert len({row.label for row in ROWS}) == len(ROWS)


@pytest.fixture
def world(db):
    world = World(seed=1)
    world.ride(5)
    world.end_year()
    return world


@pytest.mark.parametrize("rows", [*APPS, LAST], ids=lambda rows: rows[0].name)
def test_each_row_gets_the_answer_that_it_expects(world, rows):
    world.ride(5)
    world.hold_still()
    clients = {"gm": Client(), "player": Client(), "guest": Client()}
    clients["gm"].force_login(world.gm.seat.user)
    clients["player"].force_login(world.player.seat.user)
    for row in rows:
        asked, client = row.request(world), clients[row.by]
        send = client.get if asked["form"] is None else client.post
        headers = {"HX-Request": "true"} if asked["htmx"] else {}
        form = asked["form"] and asked["form"] | uploads_in(asked["form"])
        with CaptureQueriesContext(connection) as queries:
            response = send(asked["path"], form, headers=headers)
            body = response.getvalue()
        assert response.status_code == row.status, (row.label, body[-600:])
        if row.in_campaign and asked["form"] is None and row.name not in WRITE_AS_THEY_READ:
            # It is drawn in a snapshot, where a write would fail whenever someone else rolled.
            assert not [each for each in queries if WRITES.match(each["sql"])], row.label
        if row.kind == "action" and rows not in (winter.ROWS, LAST):
            world.tidy()


@sqlite_only
def test_a_repeated_year_has_its_own_entries_threads_and_people(world):
    before = last_ids()
    world.ride(30)
    world.end_year()
    Year(before, last_ids()).repeat(3)

    campaign = Campaign.objects.get()
    assert campaign.year == FIRST_YEAR + 5
    numbers = Entry.objects.order_by("number").values_list("number", flat=True)
    assert list(numbers) == list(range(1, campaign.last_entry + 1))
    played, copy = (Entry.objects.filter(year=FIRST_YEAR + n).order_by("number") for n in (1, 4))
    assert [(e.kind, e.number - e.root) for e in copy] == [
        (e.kind, e.number - e.root) for e in played
    ]
    newest = Character.objects.filter(is_kin=False).latest("pk")
    assert newest.first_year == FIRST_YEAR + 4
    assert copy.filter(about=newest.pk).exists()
