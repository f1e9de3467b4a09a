"""What a character owns."""

from typing import ClassVar

from django.db import models

from campaign import limits
from campaign.models import Journaled
from characters.models.people import Character


class Holding(Journaled):
    character = models.ForeignKey(Character, models.CASCADE, "+")
    name = models.CharField(max_length=limits.NAME)
    note = models.CharField(max_length=limits.NOTE, blank=True, default="")
    present = models.BooleanField(default=True)

    journaled: ClassVar[tuple[str, ...]] = ("character_id", "name", "note", "present")
    campaign_path = "character__campaign"

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Item(Holding):
    class Kind(models.TextChoices):
        WEAPON = "weapon"
        ARMOUR = "armour"
        SHIELD = "shield"
        BELONGING = "belonging"

    kind = models.CharField(max_length=10, choices=Kind)
    skill = models.CharField(max_length=limits.STAT_NAME, blank=True, default="")
    damage = models.CharField(max_length=20, blank=True, default="")
    """Dice, or nothing where the rules work it out from the wielder or the horse."""
    protection = models.PositiveSmallIntegerField(default=0)
    in_use = models.BooleanField(default=True)

    journaled = (*Holding.journaled, "skill", "damage", "protection", "in_use")


class Horse(Holding):
    kind = models.CharField(max_length=limits.NAME)
    birth_year = models.SmallIntegerField()
    damage = models.CharField(max_length=20, blank=True, default="")

    journaled = (*Holding.journaled, "kind", "birth_year", "damage")


class Manor(Holding):
    income = models.IntegerField()  # Pence a year, before improvements.

    journaled = (*Holding.journaled, "income")


class Improvement(Journaled):
    manor = models.ForeignKey(Manor, models.CASCADE, "improvements")
    name = models.CharField(max_length=limits.NAME)
    income = models.IntegerField()  # Pence a year, and below 0 for upkeep.
    present = models.BooleanField(default=True)

    journaled = ("present",)
    campaign_path = "manor__character__campaign"
