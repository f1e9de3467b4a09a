"""`seneschal restore`, and moving between the two databases with it."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError

from seneschal.backups import files
from seneschal.backups.restoring import restore
from tests import databases
from tests.backups.hall import Gwen, contents, entries, one, run_script, shelved, soon
from tests.chronicle.archives import files_in, zipped
from tests.databases import postgres_only, sql, sqlite_only
from tests.seneschal.visitor import Visitor
from tests.server import Server, run

DAMAGED, NEWER = "is damaged, or isn't a Seneschal backup", "a newer Seneschal"
RENAME = "UPDATE campaign_user SET username = 'Mordred' WHERE id = 1"
NAME = "SELECT username FROM campaign_user WHERE id = 1"

KILLED_WHILE_REPLACING = """
import os, resource, signal
from pathlib import Path
from seneschal.backups import postgresql, restoring, sqlite

def replace_with(backup, replace=sqlite.replace_with):
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
    replace(backup)

def copy_rows(model, source, target, copy=postgresql._copy_rows):
    copy(model, source, target)
    if target.vendor == "postgresql" and model.__name__ == "Entry":
        os.kill(os.getpid(), signal.SIGKILL)

sqlite.replace_with, postgresql._copy_rows = replace_with, copy_rows
restoring.restore(Path({path!r}))
"""


def edited(whole, scratch, statement):
    members = files_in(whole)
    (path := scratch / "edited").write_bytes(members[files.DATABASE])
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(statement)
    return zipped(members | {files.DATABASE: path.read_bytes()})


def with_member(whole, name, change):
    members = files_in(whole)
    return zipped(members | {name: change(members[name])})


FAULTS = {
    "empty": (lambda whole, _: b"", DAMAGED),
    "text": (lambda whole, _: b"Dear Guenever", DAMAGED),
    "cut short": (lambda whole, _: whole[:-100], DAMAGED),
    "no database": (
        lambda whole, _: zipped({"backup.json": files_in(whole)["backup.json"]}),
        DAMAGED,
    ),
    "an empty database": (
        lambda whole, _: with_member(whole, files.DATABASE, lambda _: b""),
        DAMAGED,
    ),
    "a bad page": (
        lambda whole, _: with_member(whole, files.DATABASE, lambda b: b[:-4096] + b"\xa5" * 4096),
        DAMAGED,
    ),
    "a table gone": (lambda *given: edited(*given, "DROP TABLE campaign_change"), DAMAGED),
    "a campaign's archive": (lambda whole, _: zipped({"manifest.json": "{}"}), "seneschal import"),
    "a newer format": (
        lambda whole, _: with_member(
            whole, files.MANIFEST, lambda text: text.replace(b'"version": 1', b'"version": 2')
        ),
        NEWER,
    ),
    "newer data": (
        lambda *given: edited(
            *given, "INSERT INTO django_migrations VALUES (999, 'rolls', '9999_x', '2040-01-01')"
        ),
        NEWER,
    ),
}

RUINS = {
    "its schema": lambda whole: whole.replace(b"CREATE TABLE", b"CREATE T\xa5BLE"),
    "its rows": lambda whole: whole[: -9 * 4096] + b"\xa5" * 9 * 4096,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_file_that_is_damaged_or_newer_is_refused(fault, backup, tmp_path, settings, fifth):
    spoil, message = FAULTS[fault]
    (path := tmp_path / "spoiled.zip").write_bytes(spoil(backup.read_bytes(), tmp_path))
    with pytest.raises(CommandError, match=message):
        restore(path)
    assert fifth.campaign.name == "Salisbury"
    assert list(settings.DATA.glob(f"{files.SCRATCH}*")) == []


def test_no_changed_byte_gets_different_data_past_the_checks(backup, tmp_path):
    whole, chance, refused = backup.read_bytes(), Random(485), 0
    # Mostly in the zip's own records, which are at each end.
    places = [*chance.sample(range(-170, 250), 120), *chance.sample(range(len(whole)), 30)]
    for place in places:
        spoiled = bytearray(whole)
        spoiled[place] ^= 1 << chance.randrange(8)
        (path := tmp_path / "spoiled.zip").write_bytes(spoiled)
        try:
            files.unpack(path, unpacked := tmp_path / "unpacked")
        except CommandError:
            refused += 1
        else:
            assert unpacked.read_bytes() == files_in(whole)[files.DATABASE]
    assert refused >= 30


def test_a_running_server_stops_a_restore_and_a_second_server(server, backup, scene):
    assert Gwen(server, scene).roll()().status == 302
    before = entries(server.data)
    for refused in (server.run("restore", str(backup)), server.run("--port", "0")):
        assert refused.returncode == 1
        assert f"Another Seneschal is running on {server.data}. Stop it first." in refused.stderr
    assert entries(server.data) == before


@postgres_only
def test_a_server_on_another_machine_may_run_too_but_stops_a_restore(server, backup, tmp_path):
    shared = {"DATABASE_URL": databases.url_for(server.data)}
    with Server(tmp_path / "second", **shared) as second:
        assert Visitor(second).get("/sign-in/").status == 200

    # As a restart of PostgreSQL would, which forgets every lock.
    here = "datname = current_database() AND pid != pg_backend_pid()"
    sql(server.data, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {here}")
    locks = f"SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE {here}"
    soon(lambda: sql(server.data, f"{locks} AND locktype = 'advisory'"))
    assert "perhaps on another machine" in second.run("restore", str(backup)).stderr


@pytest.mark.skipif(os.name != "posix", reason="It is killed by a signal.")
def test_a_restore_keeps_what_it_replaces_even_if_it_is_killed_halfway(data, backup):
    sql(data, RENAME)
    before = entries(data)
    assert run_script(data, KILLED_WHILE_REPLACING.format(path=str(backup))).returncode < 0
    assert (one(data, NAME), entries(data)) == ("Mordred", before)

    said = run(data, "restore", str(backup)).stdout
    assert one(data, NAME) == "Gwen of Rich"
    kept = re.search("The data that it replaced is in (.+)", said)[1]
    run(data, "restore", kept)
    assert (one(data, NAME), len(shelved(data, "*-before-restore.zip"))) == ("Mordred", 3)


@sqlite_only
@pytest.mark.parametrize("part", RUINS)
def test_a_damaged_database_stops_the_start_and_a_restore_mends_it(data, backup, part):
    (data / "backups").mkdir()
    (daily := data / "backups" / "2027-01-04-190000-daily.zip").write_bytes(backup.read_bytes())
    before, live = entries(data), data / files.DATABASE
    live.write_bytes(ruin := RUINS[part](live.read_bytes()))
    start = run(data, "--port", "0")
    assert (start.returncode, start.stderr.startswith("The database is damaged")) == (1, True)
    assert start.stderr.endswith(f"seneschal restore {daily}\n")

    kept = re.search("replaced is in (.+)", run(data, "restore", str(daily)).stdout)[1]
    assert Path(kept, files.DATABASE).read_bytes() == ruin
    assert entries(data) == before


@sqlite_only
def test_a_start_on_a_database_that_has_gone_points_to_the_backups(data, backup):
    (data / "backups").mkdir()
    (daily := data / "backups" / "2027-01-04-190000-daily.zip").write_bytes(backup.read_bytes())
    (data / files.DATABASE).unlink()
    with Server(data) as server:
        assert Visitor(server).get("/sign-in/").status == 200
        assert server.errors.read_text().endswith(f"seneschal restore {daily}\n")


@postgres_only
def test_moving_to_postgresql_and_back_changes_no_row_and_reuses_no_id(backup, scene, tmp_path):
    data, there, back = tmp_path / "data", tmp_path / "there.zip", tmp_path / "back.zip"
    accounts_deleted = "UPDATE sqlite_sequence SET seq = 70 WHERE name = 'campaign_user'"
    there.write_bytes(edited(backup.read_bytes(), tmp_path, accounts_deleted))
    run(data, "restore", str(there))
    run(data, "backup", str(back))
    assert contents(back, tmp_path / "a") == contents(there, tmp_path / "b")
    assert one(data, "SELECT nextval(pg_get_serial_sequence('campaign_user', 'id'))") == 71

    run(tmp_path / "home", "restore", str(back), DATABASE_URL="")
    with Server(tmp_path / "home", DATABASE_URL="") as server:
        assert Gwen(server, scene).roll()().status == 302
        assert server.run("audit").stdout.startswith("Clean")


@postgres_only
def test_a_row_that_postgresql_refuses_is_named_and_nothing_changes(data, backup, tmp_path):
    sql(data, RENAME)
    too_long = "UPDATE campaign_seat SET name = hex(zeroblob(999))"
    (path := tmp_path / "long.zip").write_bytes(edited(backup.read_bytes(), tmp_path, too_long))
    assert "refused a row of campaign_seat" in run(data, "restore", str(path)).stderr
    assert one(data, NAME) == "Mordred"
