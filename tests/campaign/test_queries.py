from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Seat
from campaign.prepared import prepared
from rolls.operations.adventures import close_adventure
from rolls.operations.calls import request_rolls
from rolls.operations.results import note
from tests.cast import Table, browser_of


@prepared
def seats_named(campaign, name):
    return Seat.objects.filter(name=name, removed=False, campaign=campaign).select_related("user")


@prepared
def seat_names(campaign):
    return Seat.objects.filter(campaign=campaign).order_by("name").values_list("name", "removed")


def test_a_prepared_query_takes_fresh_arguments_by_place_or_name(gurps, django_assert_num_queries):
    with django_assert_num_queries(1):
        (seat,) = seats_named(gurps.id, "Perrin")
        assert seat.user.username == "Perrin of Salisbury"
    assert seats_named(name="Isaura", campaign=gurps.id) == [gurps.other.seat]
    assert seats_named(gurps.id + 1, "Perrin") == seats_named(gurps.id, "' OR ''='") == []


def test_a_prepared_query_converts_its_values_and_keeps_no_rows(gurps):
    assert seat_names(gurps.id)[-1][1] is False
    gurps.seat("Zed")
    assert seat_names(gurps.id)[-1] == ("Zed", False)


@pytest.mark.django_db(transaction=True)
def test_threads_share_a_prepared_query_but_not_its_arguments():
    table, names = Table("gurps"), ["Perrin", "Isaura", "Sam"]

    def found(name):
        with closing(connection):
            return {seats_named(table.id, name)[0].name for _ in range(30)}

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(found, names)) == [{name} for name in names]


def test_pages_and_rolls_take_no_more_queries_when_the_history_doubles(gurps):
    def play():
        for stat in ("Sword", "Lance", "Honor"):
            close_adventure(gurps.gm, gurps.adventure(), {})
            note(gurps.gm, gurps.roll(gurps.cadoc, stat), "Attempted", "Much")
            request_rolls(gurps.gm, [gurps.cadoc], [stat])
            gurps.roll(gurps.npc(), stat)
            gurps.seat(f"Guest {gurps.campaign.last_entry}")

    def cost(send, url, **sent):
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert send(url, sent).status_code == 200
        return len(queries)

    urls = [
        *map(gurps.url, ["table", "log", "roster", "seats"]),
        *(gurps.url(name, gurps.cadoc.pk) for name in ["sheet", "edit"]),
        gurps.url("adventure", gurps.adventure().pk),
        gurps.url("winter", 485),
    ]
    pages = browser_of(gurps.gm, htmx=True), browser_of(gurps.player, htmx=True)
    costs = []
    for _ in range(2):
        play()
        reading = {
            (who, url): cost(page.get, url) for who, page in enumerate(pages) for url in urls
        }
        costs.append((reading, cost(pages[1].post, gurps.url("roll", gurps.cadoc.pk), stat="DX")))
    assert costs[0] == costs[1]
