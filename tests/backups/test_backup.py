"""`seneschal backup`, and the backups that a server makes by itself."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

from tests.backups.hall import Gwen, entries, number_of, one, run_script, shelved, soon
from tests.backups.scene import CHIPS
from tests.chronicle.archives import portrait
from tests.databases import transaction_on
from tests.server import Server, run

ON_A_FULL_DISK = """
import resource
from django.core.management import execute_from_command_line
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
execute_from_command_line(["seneschal", "backup", {path!r}])
"""


def test_a_backup_made_during_play_is_whole_on_an_empty_machine(server, scene, tmp_path):
    gwen, path, elsewhere = Gwen(server, scene), tmp_path / "tuesday.zip", tmp_path / "elsewhere"
    gwen.roll()()
    before, spends = entries(server.data), 0
    with ThreadPoolExecutor() as threads:
        backing_up = threads.submit(server.run, "backup", str(path))
        while not backing_up.done():
            rolled = number_of(gwen.roll()())
            if spends < CHIPS:
                spends += bool(number_of(gwen.spend(rolled)()))
    assert backing_up.result().stdout == f"Backed up to {path}.\n"
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600

    restored = run(elsewhere, "restore", str(path))
    assert (restored.stdout.startswith("Restored"), "replaced" in restored.stdout) == (True, False)
    assert before < entries(elsewhere) <= entries(server.data)
    assert bytes(one(elsewhere, "SELECT webp FROM characters_picture")) == portrait()
    # An audit needs no lock that a roll does, and sees nothing of one that is half made.
    with transaction_on(elsewhere) as rolling:
        rolling.execute("UPDATE campaign_campaign SET last_entry = last_entry + 1")
        assert run(elsewhere, "audit").stdout.startswith("Clean: every sheet in 3 campaigns")

    # The server made one of its own as it started.
    dailies = soon(lambda: shelved(server.data, "*-daily.zip"))
    assert (len(dailies), server.errors.read_text()) == (1, "")


def test_a_backup_replaces_only_a_backup_and_only_with_a_whole_one(data, backup, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    (letter := stick / "letter.txt").write_text("Dear Guenever")
    assert "isn't a backup to replace" in run(data, "backup", str(letter)).stderr
    assert letter.read_text() == "Dear Guenever"

    earlier = shutil.copy(backup, stick / "earlier.zip")
    assert "nothing to back up" in run(tmp_path / "mistyped", "backup", str(earlier)).stderr
    if os.name == "posix":
        assert "disk is full" in run_script(data, ON_A_FULL_DISK.format(path=str(earlier))).stderr
    assert earlier.read_bytes() == backup.read_bytes()

    assert "in place of the backup that was there" in run(data, "backup", str(earlier)).stdout
    assert sorted(stick.iterdir()) == [earlier, letter]


def test_a_daily_backup_that_fails_is_logged_and_play_goes_on(data, scene):
    (data / "backups").write_text("A file, where the folder should be.")
    with Server(data) as server:
        assert "The daily backup failed" in soon(server.errors.read_text)
        assert Gwen(server, scene).roll()().status == 302
    assert "Traceback" not in server.errors.read_text()
