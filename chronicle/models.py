from django.db import models

from campaign import limits
from campaign.models import Audience, Campaign, Journaled, Seat


class Addition(Journaled):
    """What someone has written into a year of the chronicle, in Markdown."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, "+", db_index=False)
    seat = models.ForeignKey(Seat, models.RESTRICT, "+", db_index=False)
    year = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=limits.NAME, blank=True, default="")
    text = models.TextField()
    audience = models.PositiveSmallIntegerField(choices=Audience)
    present = models.BooleanField(default=True)

    journaled = ("year", "title", "text", "audience", "present")

    class Meta:
        indexes = [models.Index(fields=["campaign", "year"], name="additions_by_year")]

    @property
    def is_secret(self) -> bool:
        return self.audience == Audience.GMS
