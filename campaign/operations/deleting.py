"""Deleting a campaign shuts it. It is only erased once the time for second thoughts is over."""

from django.db import transaction
from django.utils import timezone

from campaign.facts import Arranged, Reseated
from campaign.journal import Act, operation
from campaign.models import Campaign, Entry
from rulebook.refusal import Refusal

PURGED_AT_ONCE = 2_000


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
    while _purge_some():
        pass


@transaction.atomic
def _purge_some() -> bool:
    """Whether there was any left. A long log goes in parts, so that other tables can play on."""
    if not (campaign := Campaign.objects.past_restoring().select_for_update().first()):
        return False
    if campaign.entries.count() > PURGED_AT_ONCE:
        newest = campaign.entries.order_by("-number")[:PURGED_AT_ONCE]
        Entry.objects.filter(pk__in=newest).delete()
    else:
        # Caches go by a campaign's id, which is safe because neither database gives one twice.
        campaign.delete()
    return True
