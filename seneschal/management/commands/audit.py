from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, transaction

from campaign.journal.audit import audit
from campaign.models import Campaign
from rulebook.words import count
from seneschal.backups.errors import explained


class Command(BaseCommand):
    help = "Report any sheet that disagrees with its history."

    @explained()
    def handle(self, *args: Any, **options: Any) -> None:
        if Campaign._meta.db_table not in connection.introspection.table_names():
            raise CommandError(f"There are no campaigns in {settings.DATA}.")
        # The command may be the first thing run after an upgrade.
        call_command("migrate", interactive=False, verbosity=0)
        ids, faults = list(Campaign.objects.values_list("pk", flat=True)), 0
        for pk in ids:
            # Under the campaign's lock, or a roll made meanwhile would look like a fault.
            with transaction.atomic():
                campaign = Campaign.objects.select_for_update().get(pk=pk)
                for fault in audit(campaign):
                    faults += 1
                    self.stdout.write(f"{campaign}: {fault}")
        if faults:
            raise CommandError(f"Found {count(faults, 'disagreement')}.")
        self.stdout.write(
            f"Clean: every sheet in {count(len(ids), 'campaign')} matches its history."
        )
