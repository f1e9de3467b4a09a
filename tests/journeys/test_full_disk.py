import psutil
import pytest
from playwright.sync_api import expect

from tests.databases import sqlite_only
from tests.journeys.venue import Venue
from tests.server import Server


@sqlite_only
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="It limits another process.")
def test_a_roll_that_a_full_disk_stops_is_made_by_one_tap_once_there_is_room(browser, tmp_path):
    with Server(tmp_path / "data") as server, Venue(browser, server) as venue:
        perrin = venue.player(venue.gm("fifth"), "Perrin", "Sir Cadoc")
        perrin.may_be_refused(503)
        perrin.visit()
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1000, usual[1]))
        perrin.roll("Sword")
        perrin.sees("The server's disk is full", within=perrin.page.locator(".problem"))

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        perrin.tap("Try again")
        perrin.sees("Sword", within=perrin.answer)
        expect(perrin.page.locator(".problem")).to_have_count(0)
        assert "disk is full" in server.errors.read_text()
        server.errors.write_text("")
