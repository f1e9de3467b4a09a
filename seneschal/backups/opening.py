"""Making the data ready to serve."""

import shutil
import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from campaign.operations.deleting import purge_deleted_campaigns
from seneschal.backups import files, locks, shelf
from seneschal.backups.engines import engine
from seneschal.backups.schema import Schema


def open_data() -> None:
    """Claim the data for this process's life, check it and upgrade it."""
    locks.claim_folder()
    _clear_what_a_kill_left()
    engine().check()
    with locks.in_turn():
        call_command("migrate", interactive=False, verbosity=0)
        locks.mark_as_serving()
    call_command("clearsessions")
    purge_deleted_campaigns()
    _warn_if_emptied()


def _clear_what_a_kill_left() -> None:
    for folder in (settings.DATA, shelf.folder()):
        for scratch in folder.glob(f"{files.SCRATCH}*"):
            shutil.rmtree(scratch, ignore_errors=True)


def _warn_if_emptied() -> None:
    """A deleted file or a new DATABASE_URL would otherwise look like a first start."""
    if connection.vendor != "sqlite" and (settings.DATA / files.DATABASE).exists():
        advice = (
            "a SQLite database. To move that over, stop the server, run `seneschal backup FILE` "
            "without DATABASE_URL, and then `seneschal restore FILE` with it."
        )
    elif shelf.backups():
        advice = f"backups. To bring one back, stop the server and run: {shelf.restore_command()}"
    else:
        return
    if not Schema(connection).has_data():
        print(f"The database is empty, but the data folder has {advice}", file=sys.stderr)
