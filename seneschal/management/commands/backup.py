from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from seneschal.backups.errors import explained
from seneschal.backups.saving import back_up
from seneschal.backups.schema import Schema


class Command(BaseCommand):
    help = "Copy every account and campaign, with its pictures, to one file. Play can go on."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="new, or an earlier backup")

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        with explained():
            # Or a mistaken SENESCHAL_DATA would replace a good backup with an empty one.
            if not Schema(connection).has_data():
                name = connection.settings_dict["NAME"]
                raise CommandError(f"There is nothing to back up: the database {name} is empty.")
            replaces = path.exists()
        back_up(path)
        self.stdout.write(
            f"Backed up to {path}{', in place of the backup that was there' * replaces}."
        )
