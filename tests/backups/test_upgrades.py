"""Data that is older than the release, and data that is newer."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

from seneschal.backups import locks
from tests import databases
from tests.backups.hall import Gwen, contents, entries, make_newer, one, shelved, soon
from tests.databases import postgres_only, sql
from tests.server import Server, run

SESSIONS = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"


def make_older(data):
    """As if this release had brought the table of sessions."""
    sql(data, "DROP TABLE django_session")
    sql(data, "DELETE FROM django_migrations WHERE app = 'sessions'")


def test_nothing_migrates_until_it_has_made_a_backup(data, scene, tmp_path):
    make_older(data)
    (data / "backups").write_text("A file, where the folder should be.")
    for arguments in [("--port", "0"), ("export", "Rich", "--to", str(tmp_path / "rich.zip"))]:
        stopped = run(data, *arguments)
        assert (stopped.returncode, one(data, SESSIONS)) == (1, 0)
        assert "the backup that comes first failed" in stopped.stderr

    (data / "backups").unlink()
    with Server(data) as server:
        (made,) = shelved(data, "*-before-upgrade-*.zip")
        assert f"Upgrading the data. It is backed up in {made}\n" in server.printed
        assert Gwen(server, scene).roll()().status == 302
    kept = contents(made, tmp_path)
    assert ("django_session" in kept, one(data, SESSIONS)) == (False, 1)
    assert kept["campaign_entry"].total() == entries(data) - 1

    # It comes back as it was, for the older release, and this one upgrades it again.
    run(data, "restore", str(made))
    assert one(data, SESSIONS) == 0
    assert run(data, "audit").stdout.splitlines()[-1].startswith("Clean")


def test_an_older_release_refuses_newer_data_but_can_go_back_to_a_backup(data, backup, tmp_path):
    (data / "backups").mkdir()
    earlier = shutil.copy(backup, data / "backups" / "2027-01-04-190000-before-upgrade-0a.zip")
    make_newer(data)
    for arguments in [("--port", "0"), ("reset-password", "Gwen"), ("import", str(backup))]:
        refused = run(data, *arguments)
        assert refused.returncode == 1
        assert "A newer Seneschal has used this data" in refused.stderr
        assert refused.stderr.endswith(f"seneschal restore {earlier}\n")

    said = run(data, "restore", str(earlier)).stdout
    assert run(data, "audit").stdout.startswith("Clean")
    if databases.CLUSTER:
        schema = re.search(r"is in the schema (\w+)", said)[1]
        assert one(data, f"SELECT count(*) FROM {schema}.campaign_entry") == entries(data)
    else:
        assert "campaign_tournament" in contents(re.search("is in (.+)", said)[1], tmp_path)


@postgres_only
def test_no_machine_upgrades_the_data_under_another_machines_server(server, tmp_path):
    make_older(server.data)
    refused = run(tmp_path / "second", "audit", DATABASE_URL=databases.url_for(server.data))
    assert "perhaps on another machine" in refused.stderr
    assert one(server.data, SESSIONS) == 0


@postgres_only
def test_a_machine_waits_for_anothers_upgrade_longer_than_a_request_would(data):
    impatient = f"{databases.url_for(data)}?options=-c%20lock_timeout%3D50"
    outwaited = "SELECT 1 FROM pg_locks WHERE NOT granted AND now() - waitstart > '0.2 s'"
    with ThreadPoolExecutor() as threads, databases.transaction_on(data) as upgrading:
        upgrading.execute("SELECT pg_advisory_xact_lock(%s)", [locks.TURN])
        auditing = threads.submit(run, data, "audit", DATABASE_URL=impatient)
        soon(lambda: auditing.done() or sql(data, outwaited))
    assert auditing.result().stdout.startswith("Clean")
