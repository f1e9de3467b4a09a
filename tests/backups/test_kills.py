"""SIGKILL, twenty times, while people roll, spend chips and close winter."""

import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random

import pytest

from tests.backups.hall import Gwen, number_of, one
from tests.backups.scene import CHIPS
from tests.databases import sql

KILLS = 20
HOUSEHOLDS = 2
KINDS = {"roll": "roll", "spend": "spend", "winter closed": "close", "undo": "reopen"}


class Evening:
    """Counts what the server has answered, and remembers what it never did."""

    def __init__(self, server, scene):
        self.server, self.scene, self.gwen = server, scene, Gwen(server, scene)
        self.answered, self.unanswered = [], []

    def send(self, kind, request):
        try:
            response = request()
        except (OSError, HTTPException):
            self.unanswered.append((kind, request))
            return None
        assert response.status == 302, response.text
        self.answered.append((kind, response))
        return response

    def roll_and_spend_until_killed(self):
        while rolled := self.send("roll", self.gwen.roll()):
            if not self.send("spend", self.gwen.spend(number_of(rolled))):
                return

    def prepare(self, kind):
        if kind == "roll":
            return self.gwen.roll()
        if kind == "spend":
            return self.gwen.spend(number_of(self.send("roll", self.gwen.roll())))
        if self.stored()["close"] > self.stored()["reopen"]:
            self.send("reopen", self.gwen.reopen_winter())
        return self.gwen.close_winter()

    def kill_during(self, kind, share):
        """`share` is how far through the request, going by how long the one before it took."""
        rehearsal, began = self.prepare(kind), time.perf_counter()
        self.send(kind, rehearsal)
        took, request = time.perf_counter() - began, self.prepare(kind)
        with ThreadPoolExecutor() as threads:
            sent = [threads.submit(self.send, kind, request)]
            sent.append(threads.submit(self.roll_and_spend_until_killed))
            time.sleep(took * share)
            self.server.stop(signal.SIGKILL)
        for each in sent:
            each.result()

    def stored(self):
        tables = f"{self.scene['rich']['id']}, {self.scene['snowy']['id']}"
        rows = sql(
            self.server.data,
            f"SELECT kind FROM campaign_entry WHERE key IS NOT NULL AND campaign_id IN ({tables})",
        )
        return Counter(KINDS[kind] for (kind,) in rows)

    def every_answer_is_there(self):
        rich = self.scene["rich"]["id"]
        rolls = f"SELECT number FROM campaign_entry WHERE kind = 'roll' AND campaign_id = {rich}"
        numbers = {(number_of(answer),) for kind, answer in self.answered if kind == "roll"}
        assert numbers <= set(sql(self.server.data, rolls))
        answered = Counter(kind for kind, _ in self.answered)
        assert answered <= self.stored() <= answered + Counter(kind for kind, _ in self.unanswered)

    def nothing_is_half_applied(self):
        data, stored = self.server.data, self.stored()
        purse = f"SELECT chips FROM characters_character WHERE id = {self.scene['rich']['knight']}"
        assert one(data, purse) == CHIPS - stored["spend"]
        closed = stored["close"] - stored["reopen"]
        year = "SELECT year, winter_open FROM campaign_campaign WHERE name = 'Snowy'"
        assert sql(data, year) == [(485 + closed, not closed)]
        wintered = one(data, "SELECT count(*) FROM winter_wintering WHERE present")
        assert wintered == HOUSEHOLDS * closed

    def try_again(self):
        """As the page's button does. Whether or not the first try was stored, it acts once."""
        again, self.unanswered = self.unanswered, []
        for kind, request in again:
            assert self.send(kind, request)
        assert self.stored() == Counter(kind for kind, _ in self.answered)


@pytest.mark.thorough
def test_whenever_the_server_is_killed_every_answer_stands_and_nothing_is_half_done(server, scene):
    evening, chance, cut_short = Evening(server, scene), Random(485), set()
    for kill in range(KILLS):
        evening.kill_during(["close", "spend", "roll"][kill % 3], chance.uniform(0, 1.3))
        cut_short |= {kind for kind, _ in evening.unanswered}
        server.start()
        evening.every_answer_is_there()
        evening.nothing_is_half_applied()
        evening.try_again()
    assert cut_short == {"roll", "spend", "close"}
    assert server.run("audit").stdout.startswith("Clean")
    assert server.errors.read_text() == ""
