from django.db import models
from django.db.models import Q

from campaign.models import Journaled
from characters.models import Character


class WinterDie(models.Model):
    """A roll made in winter. It is outside the journal, so no undo ever rolls it again."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    year = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=200)  # The step and the subject.
    faces = models.JSONField()
    level = models.IntegerField(default=0)  # What it was rolled against, or a table's modifier.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character", "year", "key"], name="winter_dice_are_final"
            ),
        ]


class Plan(Journaled):
    """What has been decided for a household's winter. It outlasts putting off and reopening."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    year = models.PositiveSmallIntegerField()
    choices = models.JSONField(default=dict)
    rulings = models.JSONField(default=dict)
    rolls_on = models.BooleanField(default=False)
    """The player asked for everything to be rolled, so the dice that follow a choice are too."""
    ready = models.BooleanField(default=False)

    journaled = ("choices", "rulings", "rolls_on", "ready")
    campaign_path = "character__campaign"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "year"], name="one_plan_a_winter"),
        ]


class Wintering(Journaled):
    """A household has been through a year's winter."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    year = models.PositiveSmallIntegerField()
    report = models.JSONField()
    carried = models.JSONField()
    secret = models.BooleanField()
    present = models.BooleanField(default=True)

    journaled = ("present",)
    campaign_path = "character__campaign"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character", "year"], condition=Q(present=True), name="one_winter_a_year"
            ),
        ]


class Lasting(Journaled):
    """Something about one person that holds from winter to winter."""

    character = models.ForeignKey(Character, models.CASCADE, "+")
    present = models.BooleanField(default=True)

    journaled = ("present",)
    campaign_path = "character__campaign"

    class Meta:
        abstract = True


class MarkedHousehold(Lasting):
    """An NPC who ages, marries and has children each winter."""


class Barrenness(Lasting):
    """A mother who will bear no more children."""
