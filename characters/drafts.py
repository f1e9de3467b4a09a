"""The knights who are still being made."""

from django.db.models import Q, QuerySet

from campaign.models import Seat
from campaign.prepared import prepared
from characters.models import Character, KnightDraft


def drafts_of(seat: Seat) -> QuerySet[KnightDraft]:
    drafts = KnightDraft.objects.filter(campaign=seat.campaign_id, present=True).order_by("pk")
    if not seat.plays:
        return drafts.none()
    drafts = drafts.filter(
        Q(heir=None) | Q(heir__present=True, heir__died=None, heir__retired=False)
    )
    return drafts if seat.is_gm else drafts.filter(Q(seat=seat) | Q(heir__seat=seat))


def heirs_draft(character: Character) -> int | None:
    """The id of the draft that an heir has yet to finish."""
    return next((pk for (pk,) in _heirs_draft(character.pk)), None)


@prepared
def _heirs_draft(heir: int) -> QuerySet[KnightDraft, tuple[int]]:
    return KnightDraft.objects.filter(heir=heir, present=True).values_list("pk")
