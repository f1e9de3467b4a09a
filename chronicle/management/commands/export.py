from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.models import Campaign
from chronicle.archive.exporting import export_campaign, file_name
from chronicle.archive.terminal import reporting_to


class Command(BaseCommand):
    help = "Write a whole campaign to one archive."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", nargs="?", help="its name or number, if there are several")
        parser.add_argument("--to", type=Path, metavar="FILE", help="a file that isn't there yet")

    def handle(self, *args: Any, **options: Any) -> None:
        with reporting_to(self.stdout) as progress:
            campaign = _campaign(options["campaign"])
            path: Path = options["to"] or Path(file_name(campaign))
            if path.exists():
                raise CommandError(f"{path} is there already. Name another file with --to.")
            with path.open("xb") as file:
                try:
                    export_campaign(campaign.pk, file, progress)
                except BaseException:
                    path.unlink()
                    raise
        self.stdout.write(f"{campaign} is in {path}.")


def _campaign(asked: str | None) -> Campaign:
    if not (campaigns := list(Campaign.objects.order_by("pk"))):
        raise CommandError(f"There are no campaigns in {settings.DATA}.")
    numbered = [each for each in campaigns if asked == str(each.pk)]
    found = numbered or [each for each in campaigns if asked in (None, each.name)]
    if len(found) != 1:
        listed = "".join(f"\n  {each.pk}  {each} ({each.year})" for each in campaigns)
        raise CommandError(f"Say which campaign, by its number:{listed}")
    return found[0]
