"""Checking, copying and replacing the data when it is in SQLite, by SQLite's own means."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

from seneschal.backups import files, shelf
from seneschal.backups.errors import Damaged
from seneschal.backups.schema import Schema


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Any SQLite file, as a second database for Django in this thread."""
    asked = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    database = DatabaseWrapper(connections.configure_settings(asked)[DEFAULT_DB_ALIAS], str(path))
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def check() -> None:
    with connection.cursor() as cursor:
        (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(" ".join(verdict.split()))


def copy_to(path: Path) -> None:
    """It reads one moment of the data, and holds up no writer."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])


def replace_with(backup: Schema) -> None:
    """One transaction, so a kill leaves the old data or the new."""
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    with closing(sqlite3.connect(live)) as target:
        backup.database.connection.backup(target)


def set_aside_for(backup: Schema) -> str:
    """Keep files that can't be read byte for byte, and put the backup in their place."""
    connection.close()
    backup.database.close()
    live = Path(connection.settings_dict["NAME"])
    logs = [live.with_name(live.name + ending) for ending in ("-wal", "-shm", "-journal")]
    kept = shelf.place_for(shelf.Occasion.RESTORE, ending="")
    kept.mkdir(mode=0o700)
    for file in filter(Path.exists, [live, *logs]):
        files.flush(Path(shutil.copyfile(file, kept / file.name)))
    files.flush_names(kept)
    files.flush_names(kept.parent)
    # First, or SQLite would apply the old database's log to the new one.
    for log in logs:
        log.unlink(missing_ok=True)
    files.put_in_place(Path(backup.database.settings_dict["NAME"]), live)
    return str(kept)
