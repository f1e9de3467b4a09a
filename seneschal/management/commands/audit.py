from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.journal.audit import audit
from campaign.models import Campaign
from campaign.snapshots import snapshot
from rulebook.words import count
from seneschal.backups.errors import explained
from seneschal.backups.upgrading import require_current_data


class Command(BaseCommand):
    help = "Report any sheet that disagrees with its history. Play can go on."

    @explained()
    def handle(self, *args: Any, **options: Any) -> None:
        require_current_data()
        # Or a roll made meanwhile would look like a fault.
        with snapshot():
            campaigns = list(Campaign.objects.order_by("pk"))
            faults = [f"{each}: {fault}" for each in campaigns for fault in audit(each)]
        if faults:
            self.stdout.write("\n".join(faults))
            raise CommandError(f"Found {count(len(faults), 'disagreement')}.")
        self.stdout.write(
            f"Clean: every sheet in {count(len(campaigns), 'campaign')} matches its history."
        )
