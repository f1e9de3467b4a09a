"""Who is using the data. Each lock ends with the process that holds it, however that ends.

A file marks the one server of a data folder. Servers on other machines share a PostgreSQL database
and no folder, so there each also holds a share of an advisory lock.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from threading import Thread

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock, Timeout

RENEW_SECONDS = 5
TURN, SERVING = 485_000_001, 485_000_002


def claim_folder() -> None:
    """Hold the data folder until this process ends, or releases it."""
    try:
        _folder_lock().acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Another Seneschal is running on {settings.DATA}. Stop it first."
        ) from None


@contextmanager
def in_turn() -> Iterator[None]:
    """Wait while another machine starts, upgrades or restores, and then make the others wait."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            # An upgrade can take far longer than a request is allowed to wait.
            cursor.execute("SET LOCAL lock_timeout = 0")
            _advisory(connection, "pg_advisory_lock", TURN)
    try:
        yield
    finally:
        _release(TURN)


@contextmanager
def alone() -> Iterator[None]:
    """Refuse if any other server is running, and let none start meanwhile."""
    claim_folder()
    try:
        with in_turn():
            if not _advisory(connection, "pg_try_advisory_lock", SERVING):
                raise CommandError(
                    "Another Seneschal is running on this database, perhaps on another machine. "
                    "Stop it first."
                )
            try:
                yield
            finally:
                _release(SERVING)
    finally:
        _folder_lock().release()


def mark_as_serving() -> None:
    """Tell other machines of this server, for as long as this process lives."""
    if connection.vendor == "postgresql":
        holder = connections.create_connection(DEFAULT_DB_ALIAS)
        holder.inc_thread_sharing()
        _advisory(holder, "pg_advisory_lock_shared", SERVING)
        Thread(target=_renew, args=[holder], name="serving", daemon=True).start()


def _renew(holder: BaseDatabaseWrapper) -> None:
    """A restart of PostgreSQL forgets every lock."""
    while True:
        time.sleep(RENEW_SECONDS)
        if not holder.is_usable():
            holder.close()
            with suppress(Error):
                _advisory(holder, "pg_advisory_lock_shared", SERVING)


@cache
def _folder_lock() -> FileLock:
    return FileLock(settings.DATA / "server.lock", thread_local=False)


def _release(key: int) -> None:
    # A connection that has broken has lost its locks already.
    with suppress(Error):
        _advisory(connection, "pg_advisory_unlock", key)


def _advisory(database: BaseDatabaseWrapper, function: str, key: int) -> bool:
    if database.vendor != "postgresql":
        return True
    with database.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        return bool(cursor.fetchone()[0])
