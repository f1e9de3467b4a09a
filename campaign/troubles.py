"""What can go wrong with the storage itself, which is no fault of the request that meets it."""

import errno
import sqlite3
from enum import StrEnum

from django.db import InterfaceError, OperationalError


class Trouble(StrEnum):
    FULL = "The server's disk is full, or can't be written to."
    BUSY = "The database is too busy to answer."
    UNREACHABLE = "The database can't be reached."
    DAMAGED = "The database is damaged."


_SQLITE = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    # A quota, a limit on a file's size and a failing disk all look like this.
    sqlite3.SQLITE_IOERR: Trouble.FULL,
    sqlite3.SQLITE_READONLY: Trouble.FULL,
    sqlite3.SQLITE_BUSY: Trouble.BUSY,
    sqlite3.SQLITE_LOCKED: Trouble.BUSY,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNREACHABLE,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
}
_POSTGRESQL = {
    "53100": Trouble.FULL,  # disk_full
    "58030": Trouble.FULL,  # io_error
    "25006": Trouble.FULL,  # read_only_sql_transaction, which hosted databases turn to when full
    "53300": Trouble.BUSY,  # too_many_connections
    "55P03": Trouble.BUSY,  # lock_not_available
    "57014": Trouble.BUSY,  # query_canceled, by a timeout
    "40": Trouble.BUSY,  # The class of deadlocks
    "08": Trouble.UNREACHABLE,  # The class of broken connections
    "57P": Trouble.UNREACHABLE,  # Shutting down, or starting up
    "XX001": Trouble.DAMAGED,  # data_corrupted
    "XX002": Trouble.DAMAGED,  # index_corrupted
}


def trouble_behind(error: BaseException) -> Trouble | None:
    """None for any other error, such as a fault in a query."""
    if isinstance(error, OSError):
        return Trouble.FULL if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    # Django wraps the driver's error, which has the code.
    for each in (error, error.__cause__):
        if code := getattr(each, "sqlite_errorcode", 0):
            return _SQLITE.get(code & 0xFF)
        if state := getattr(each, "sqlstate", ""):
            return next((_POSTGRESQL[key] for key in _POSTGRESQL if state.startswith(key)), None)
    # With no code, no answer came from PostgreSQL at all.
    if isinstance(error, OperationalError | InterfaceError) and hasattr(
        error.__cause__, "sqlstate"
    ):
        return Trouble.UNREACHABLE
    return None
