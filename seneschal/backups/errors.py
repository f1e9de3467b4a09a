"""What stops a start or a command, in words for whoever runs the server."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import Error

from campaign.troubles import Trouble, trouble_behind
from seneschal.backups import shelf


class Unreadable(CommandError):
    """Data that this release can't read, and so may only set aside."""


class Damaged(Unreadable):
    def __init__(self, detail: object) -> None:
        super().__init__(
            f"The database is damaged ({detail}), and has been left as it is.\n"
            f"Bring back a backup, which also keeps the damaged data: {shelf.restore_command()}"
        )


class Newer(Unreadable):
    def __init__(self, migration: str) -> None:
        super().__init__(
            f"A newer Seneschal has used this data (it has the migration {migration}), "
            "so this one has left it as it is.\n"
            "Upgrade Seneschal, or go back to the data as it was before that upgrade: "
            f"{shelf.restore_command(shelf.Occasion.UPGRADE)}"
        )


@contextmanager
def explained() -> Iterator[None]:
    """Trouble with the disk or the database gets a message. A bug keeps its traceback."""
    try:
        yield
    except UnicodeDecodeError as error:
        # SQLite's message quotes the damage, and Python then fails to decode the message.
        if error.object.startswith(b"malformed database schema"):
            raise Damaged("malformed database schema") from error
        raise
    except (Error, sqlite3.Error, OSError) as error:
        detail = " ".join(str(error).split())
        if (trouble := trouble_behind(error)) is Trouble.DAMAGED:
            raise Damaged(detail) from error
        if trouble:
            raise CommandError(f"{trouble} ({detail})") from error
        if isinstance(error, OSError):
            raise CommandError(detail) from error
        raise
