"""A full disk, and a database that is busy or out of reach."""

import errno
import sqlite3
from contextlib import closing
from io import BytesIO
from unittest.mock import patch

import psutil
import psycopg
import pytest
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.db import OperationalError, connection

from tests import databases
from tests.backups.hall import Gwen, entries, run_script
from tests.cast import browser_of, words
from tests.databases import postgres_only, sqlite_only
from tests.server import Server

SERVED = "seneschal.settings.served"
ROOM = 40_000
START_ON_A_FULL_DISK = f"""
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, ({ROOM}, {ROOM}))
from seneschal import network, startup
startup.serve(network.listen(network.LOOPBACK, 0), with_demo=False, lan=False, processes=1)
"""


@sqlite_only
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="It limits another process.")
def test_a_full_disk_is_explained_loses_nothing_and_passes_when_there_is_room(server, scene):
    gwen, process = Gwen(server, scene), psutil.Process(server.process.pid)
    before, usual = entries(server.data), process.rlimit(psutil.RLIMIT_FSIZE)
    room = (server.data / "seneschal.sqlite3-wal").stat().st_size + 150_000
    process.rlimit(psutil.RLIMIT_FSIZE, (room, usual[1]))

    rolls = [gwen.roll() for _ in range(20)]
    answers = [roll() for roll in rolls]
    stored = [each.status for each in answers].count(302)
    assert 0 < stored < 20
    for refused in (*answers[stored:], gwen.close_winter()()):
        assert (refused.status, "disk is full" in refused.text) == (503, True)
    assert entries(server.data) == before + stored
    with gwen.visitor.open("POST", "/import/", bytes(room + 1)) as upload:
        assert (upload.status, b"disk is full" in upload.read()) == (503, True)
    assert gwen.visitor.get(f"/c/{scene['rich']['id']}/").status == 200

    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert {roll().status for roll in rolls} == {302}
    assert entries(server.data) == before + 20
    assert server.run("audit").stdout.startswith("Clean")
    assert "Traceback" not in server.errors.read_text()


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="It limits a file's size.")
def test_a_start_on_a_full_disk_says_so_and_the_next_is_whole(data):
    stopped = run_script(data, START_ON_A_FULL_DISK, DJANGO_SETTINGS_MODULE=SERVED)
    assert (stopped.returncode, "Traceback" in stopped.stderr) == (1, False)
    assert stopped.stderr.startswith("The server's disk is full")
    with Server(data) as server:
        # A stop that comes before the server is running must still be heard.
        server.stop()
    assert server.process.returncode == 0
    sizes = [
        each.stat().st_size for each in data.glob("static/**/*") if each.suffix != ".unfinished"
    ]
    assert ROOM not in sizes


@postgres_only
def test_postgresql_being_busy_or_away_is_explained_and_passes(data, scene):
    url = databases.url_for(data)
    name = url.rpartition("/")[2]
    with psycopg.connect(databases.CLUSTER, autocommit=True) as cluster:
        impatient = f"{url}?options=-c%20lock_timeout%3D200"
        with Server(data, DATABASE_URL=impatient) as server:
            gwen, before = Gwen(server, scene), entries(data)
            roll = gwen.roll()
            with psycopg.connect(url) as other:
                other.execute("SELECT 1 FROM campaign_campaign FOR UPDATE")
                assert "too busy" in roll().text

            cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            everyone = f"FROM pg_stat_activity WHERE datname = '{name}'"
            cluster.execute(f"SELECT pg_terminate_backend(pid, 5000) {everyone}")
            for answer in (roll(), gwen.visitor.get("/")):
                assert (answer.status, "be reached" in answer.text) == (503, True)
            cluster.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

            assert {roll().status for _ in range(8)} == {302}
            assert entries(data) == before + 1


def _busy(path):
    with closing(sqlite3.connect(path)) as one, closing(sqlite3.connect(path, timeout=0)) as other:
        one.execute("BEGIN IMMEDIATE")
        other.execute("BEGIN IMMEDIATE")


def _full(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA max_page_count = 1; CREATE TABLE years (year)")


def _damaged(path):
    path.write_bytes(b"\xa5" * 4096)
    _full(path)


def _unreachable(path):
    sqlite3.connect(path / "no such folder")


@sqlite_only
@pytest.mark.parametrize(
    ("fail", "said"),
    [
        (_busy, "The database is too busy to answer. Everything before this is safe."),
        (_full, "The server's disk is full"),
        (_damaged, "The database is damaged. Ask whoever runs the server to restore a backup."),
        (_unreachable, "The database can't be reached."),
    ],
)
def test_each_trouble_is_told_in_place_and_as_a_page(fifth, tmp_path, fail, said):
    def failing(*query):
        with connection.wrap_database_errors:
            fail(tmp_path / "other")

    tapping, browsing = browser_of(fifth.player, htmx=True), browser_of(fifth.player)
    with connection.execute_wrapper(failing):
        in_place = tapping.post(fifth.url("roll", fifth.cadoc.pk), {"stat": "Sword"})
        page = browsing.get(fifth.url("table"))
    assert (in_place.status_code, in_place["Content-Type"]) == (503, "text/plain")
    assert in_place.text.startswith(said)
    assert (page.status_code, said in words(page)) == (503, True)


def test_an_upload_that_the_temporary_folder_has_no_room_for_is_told_so(fifth, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    browser = browser_of(fifth.gm, htmx=True)
    # As in earnest, where the check of the token is the first to read the form.
    browser.handler.enforce_csrf_checks = True
    browser.get("/import/")
    full = OSError(errno.ENOSPC, "No space left on device")
    with patch.object(TemporaryFileUploadHandler, "receive_data_chunk", side_effect=full):
        refused = browser.post("/import/", {"archive": BytesIO(b"PK")})
    assert (refused.status_code, "disk is full" in refused.text) == (503, True)


@sqlite_only
def test_a_fault_in_a_query_is_not_passed_off_as_trouble_with_the_disk(fifth):
    def misspelt(execute, sql, *rest):
        return execute(sql.replace("campaign_seat", "campaign_saet"), *rest)

    browser = browser_of(fifth.player)
    with connection.execute_wrapper(misspelt), pytest.raises(OperationalError):
        browser.get(fifth.url("table"))
