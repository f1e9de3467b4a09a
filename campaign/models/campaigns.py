from functools import lru_cache
from typing import Any

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.models.journaled import Journaled
from rulebook.presets import PRESETS
from rulebook.rules import Rules


class Campaign(Journaled):
    name = models.CharField(max_length=limits.NAME)
    preset = models.CharField(max_length=20)
    options = models.JSONField(default=dict)
    year = models.PositiveSmallIntegerField()
    winter_open = models.BooleanField(default=False)
    last_entry = models.PositiveIntegerField(default=0)

    journaled = ("name", "options", "year", "winter_open")
    campaign_path = "pk"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return _rules(self.preset, tuple(self.options.items()))

    @property
    def year_in_play(self) -> int:
        """Whatever is played while winter is open counts toward the next year."""
        return self.year + self.winter_open


@lru_cache(maxsize=256)
def _rules(preset: str, overrides: tuple[tuple[str, Any], ...]) -> Rules:
    return Rules.of(PRESETS[preset], **dict(overrides))


class Adventure(Journaled):
    campaign = models.ForeignKey(Campaign, models.CASCADE, "adventures", db_index=False)
    year = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=limits.NAME)
    is_open = models.BooleanField(default=True)
    present = models.BooleanField(default=True)

    journaled = ("title", "is_open", "present")

    class Meta:
        indexes = [models.Index(fields=["campaign", "year"], name="adventures_by_year")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("adventure", args=[self.campaign_id, self.pk])
