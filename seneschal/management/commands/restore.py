from datetime import UTC
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from seneschal.backups.restoring import restore


class Command(BaseCommand):
    help = "Replace all the data with a backup's, and keep what it replaces. Stop the server first."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="from either database")

    def handle(self, *args: Any, **options: Any) -> None:
        manifest, kept = restore(options["file"])
        self.stdout.write(
            f"Restored the backup of {manifest.made.astimezone(UTC):%Y-%m-%d %H:%M} UTC."
        )
        if kept:
            self.stdout.write(f"The data that it replaced is in {kept}")
