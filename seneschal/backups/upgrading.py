"""The guard on every migration."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from seneschal.backups import locks, shelf
from seneschal.backups.errors import explained
from seneschal.backups.saving import back_up
from seneschal.backups.schema import Schema


@contextmanager
def safeguarded(tell: Callable[[str], None], *, to_latest: bool) -> Iterator[None]:
    """Refuse newer data. If anything is to change, do it alone, and after a backup."""
    with explained(), locks.in_turn():
        schema = Schema(connection)
        schema.refuse_unknown()
        if to_latest and not schema.is_behind:
            yield
            return
        with locks.alone():
            if schema.has_data():
                _back_up(schema, tell)
            yield


def require_current_data() -> None:
    """For a command, which may be the first thing run after an upgrade, or in the wrong folder."""
    if not Schema(connection).has_data():
        raise CommandError(f"There are no accounts or campaigns in {settings.DATA}.")
    call_command("migrate", interactive=False, verbosity=0)


def _back_up(schema: Schema, tell: Callable[[str], None]) -> None:
    try:
        with explained():
            back_up(path := shelf.place_for(shelf.Occasion.UPGRADE, f"-{schema.mark}.zip"))
    except CommandError as error:
        raise CommandError(
            f"The data needs upgrading, but the backup that comes first failed, so it is as it was."
            f"\n{error}"
        ) from error
    shelf.thin_upgrades(schema.mark)
    tell(f"Upgrading the data. It is backed up in {path}")
