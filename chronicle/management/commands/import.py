from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.accounts import account_named
from campaign.models import User
from chronicle.archive.importing import import_campaign
from chronicle.archive.terminal import reporting_to


class Command(BaseCommand):
    help = "Make a new campaign from an archive."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gm", metavar="NAME", help="an account here; the owner unless given")
        parser.add_argument(
            "--unaudited",
            action="store_true",
            help="take it even if its sheets disagree with their history",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with reporting_to(self.stdout) as progress, options["file"].open("rb") as file:
            gm = _account(options["gm"])
            campaign = import_campaign(file, gm, progress, audited=not options["unaudited"])
        self.stdout.write(
            f"{campaign} is campaign {campaign.pk}, and {gm} is its GM. "
            "Invite the players back from its Players page."
        )


def _account(name: str | None) -> User:
    if user := account_named(name) if name else User.objects.filter(is_superuser=True).first():
        return user
    if name:
        raise CommandError(f"No account here is called “{name}”.")
    raise CommandError("Start Seneschal and create the owner's account first, or give --gm.")
