"""A real server's pages, read while the GM closes and reopens winter."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from tests.seneschal.visitor import Visitor
from tests.server import Server

TURNS = 8


def test_a_winters_pages_are_there_at_every_moment_of_closing_and_reopening_it(tmp_path):
    with Server(tmp_path / "data") as server:
        gm, done = Visitor(server), Event()
        table = gm.found_a_campaign(server.link("Create the owner's account"))
        gm.post(f"{table}people/new-knight/", name="Sir Cadoc", glory=1000)
        winter = f"{table}winter/485/"
        for step in ("open", "finish"):
            gm.post(f"{winter}{step}/")

        def read(page):
            statuses = set()
            while not done.is_set():
                statuses.add(gm.get(page).status)
            return statuses

        with ThreadPoolExecutor() as readers:
            seen = readers.map(read, [winter, f"{winter}1/", f"{winter}1/"])
            try:
                for _ in range(TURNS):
                    shown = re.search(r'name="shown"\s+value="(\w+)"', gm.get(winter).text)[1]
                    assert gm.post(f"{winter}close/", shown=shown).status == 302
                    assert gm.post(f"{winter}reopen/").status == 302
            finally:
                done.set()
        assert list(seen) == [{200}] * 3
