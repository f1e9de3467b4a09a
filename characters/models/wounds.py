from django.db import models
from django.db.models import Q, QuerySet

from campaign import limits
from campaign.models import Journaled
from campaign.prepared import prepared
from characters.models.people import Character


class Wound(Journaled):
    """One hurt. Hit points are never stored: they are the derived value less the wounds."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    cause = models.CharField(max_length=2 * limits.NAME)
    points = models.PositiveSmallIntegerField()  # What has yet to heal.
    aided = models.BooleanField(default=False)
    needs_chirurgery = models.BooleanField(default=False)
    present = models.BooleanField(default=True)

    journaled = ("points", "aided", "needs_chirurgery", "present")
    campaign_path = "character__campaign"

    class Meta:
        indexes = [
            models.Index(fields=["character"], condition=Q(present=True), name="open_wounds"),
        ]


@prepared
def wounds_of(character: int) -> QuerySet[Wound]:
    """Oldest first."""
    return Wound.objects.filter(character=character, present=True).order_by("pk")
