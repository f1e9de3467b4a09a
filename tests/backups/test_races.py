"""Requests that arrive together, at a real server. On PostgreSQL it has two processes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests import databases
from tests.backups.hall import Gwen, number_of, one
from tests.server import Server


def all_at_once(requests):
    gate = Barrier(len(requests))

    def send(request):
        gate.wait()
        return request()

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(send, requests))


def statuses(answers):
    return Counter(answer.status for answer in answers)


def test_of_requests_that_race_for_one_thing_one_gets_it(data, scene):
    with Server(data, *(["--workers", "2"] if databases.CLUSTER else [])) as server:
        gwen = Gwen(server, scene)
        _twenty_rolls_want_the_last_chip(gwen, data, scene)
        _twenty_spends_want_one_roll(gwen)
        _winter_is_closed_twice_at_once(gwen, data, scene)
    assert server.run("audit").stdout.startswith("Clean")
    assert server.errors.read_text() == ""


def _twenty_rolls_want_the_last_chip(gwen, data, scene):
    answers = all_at_once([gwen.spend(number, "poor") for number in scene["failures"]])
    assert statuses(answers) == {302: 1, 422: 19}
    assert sum("costs 1 chip, and Sir Cadoc has 0" in each.text for each in answers) == 19
    knight = scene["poor"]["knight"]
    assert one(data, f"SELECT chips FROM characters_character WHERE id = {knight}") == 0
    assert one(data, "SELECT count(*) FROM campaign_entry WHERE kind = 'spend'") == 1


def _twenty_spends_want_one_roll(gwen):
    number = number_of(gwen.roll()())
    assert statuses(all_at_once([gwen.spend(number) for _ in range(20)])) == {302: 1, 422: 19}


def _winter_is_closed_twice_at_once(gwen, data, scene):
    assert statuses(all_at_once([gwen.close_winter(), gwen.close_winter()])) == {302: 1, 422: 1}
    assert one(data, f"SELECT year FROM campaign_campaign WHERE id = {scene['snowy']['id']}") == 486
    assert one(data, "SELECT count(*) FROM campaign_entry WHERE kind = 'winter closed'") == 1
