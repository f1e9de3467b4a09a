from django.db import models
from django.db.models import Q

from campaign.models import Journaled
from characters.models import Character


class WinterDie(models.Model):
    """A roll made in winter. It is outside the journal, so no undo ever rolls it again."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    year = models.PositiveSmallIntegerField()
    step = models.CharField(max_length=30)
    subject = models.CharField(max_length=200)
    total = models.SmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character", "year", "step", "subject"], name="winter_dice_are_final"
            ),
        ]


class Wintering(Journaled):
    """A knight has been through a year's winter."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    year = models.PositiveSmallIntegerField()
    present = models.BooleanField(default=True)

    journaled = ("present",)
    campaign_path = "character__campaign"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character", "year"], condition=Q(present=True), name="one_winter_a_year"
            ),
        ]
