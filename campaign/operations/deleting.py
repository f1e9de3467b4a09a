"""Deleting a campaign shuts it. It is only erased once the time for second thoughts is over."""

from django.db import transaction
from django.utils import timezone

from campaign.facts import Arranged, Reseated
from campaign.journal import Act, operation
from campaign.models import Campaign
from rulebook.refusal import Refusal


@operation
def delete_campaign(act: Act) -> None:
    if not act.campaign.deleted:
        act.log(Reseated(text=f"{act.seat} deleted the campaign."))
        act.campaign.deleted = timezone.now()
        act.campaign.save(update_fields=["deleted"])


@operation
def restore_campaign(act: Act) -> None:
    if not act.campaign.deleted:
        return
    if not act.campaign.restorable_until:
        raise Refusal(f"{act.campaign} was deleted too long ago to be restored.")
    act.log(Arranged(text=f"{act.seat} restored the campaign."))
    act.campaign.deleted = None
    act.campaign.save(update_fields=["deleted"])


def purge_deleted_campaigns() -> None:
    """Erase each campaign that can no longer be restored. Several processes may call it at once."""
    for pk in list(Campaign.objects.past_restoring().values_list("pk", flat=True)):
        with transaction.atomic():
            for campaign in Campaign.objects.past_restoring().select_for_update().filter(pk=pk):
                campaign.delete()
                Campaign.objects.create(pk=pk, year=0, deleted=campaign.deleted, purged=True)
