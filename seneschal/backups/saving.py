"""Making a backup."""

from pathlib import Path

from django.core.management import CommandError

from seneschal.backups import files
from seneschal.backups.engines import engine
from seneschal.backups.errors import Damaged, explained


def back_up(destination: Path) -> None:
    with explained():
        # Through a link, to what it points at.
        destination = destination.resolve()
        if destination.exists() and not files.is_backup(destination):
            raise CommandError(f"{destination} is there already, and isn't a backup to replace.")
        if not destination.parent.is_dir():
            raise CommandError(f"There is no folder called {destination.parent}.")
        with files.scratch_in(destination.parent) as scratch:
            engine().copy_to(copy := scratch / files.DATABASE)
            if fault := files.fault_in(copy):
                raise Damaged(fault)
            files.pack(copy, destination)
