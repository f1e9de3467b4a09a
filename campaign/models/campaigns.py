import json
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import limits
from campaign.models.journaled import Journaled
from rulebook.house_rules.amending import Amended, amend
from rulebook.presets import PRESETS
from rulebook.rules import Preset, Rules

GRACE = timedelta(days=limits.DELETED_CAMPAIGN_DAYS)


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def past_restoring(self) -> Self:
        return self.filter(deleted__lte=timezone.now() - GRACE)


class Campaign(Journaled):
    name = models.CharField(max_length=limits.NAME)
    preset = models.CharField(max_length=20)
    options = models.JSONField(default=dict)
    house_rules = models.JSONField(default=dict)
    year = models.PositiveSmallIntegerField()
    winter_open = models.BooleanField(default=False)
    last_entry = models.PositiveIntegerField(default=0)
    deleted = models.DateTimeField(null=True)

    objects = CampaignQuerySet.as_manager()

    journaled = ("name", "options", "house_rules", "year", "winter_open")
    campaign_path = "pk"

    _rules_for: tuple[object, Rules] | None = None

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def rules(self) -> Rules:
        # A roll asks many times, and house rules can be long to write out as the cache's key.
        chosen = self.preset, self.options, self.house_rules
        if not self._rules_for or self._rules_for[0] != chosen:
            options, house_rules = tuple(self.options.items()), json.dumps(self.house_rules)
            self._rules_for = chosen, _rules(self.preset, options, house_rules)
        return self._rules_for[1]

    @property
    def figures(self) -> Amended[Preset]:
        """All that house rules can change, as it stands here and in the book."""
        return _figures(self.preset, json.dumps(self.house_rules))

    @property
    def restorable_until(self) -> datetime | None:
        """None unless it is deleted, and can still be brought back."""
        until = self.deleted and self.deleted + GRACE
        return until if until and until > timezone.now() else None

    @property
    def year_in_play(self) -> int:
        """Whatever is played while winter is open counts toward the next year."""
        return self.year + self.winter_open


@lru_cache(maxsize=256)
def _rules(preset: str, overrides: tuple[tuple[str, Any], ...], house_rules: str) -> Rules:
    return Rules.of(PRESETS[preset], json.loads(house_rules), **dict(overrides))


@lru_cache(maxsize=32)
def _figures(preset: str, house_rules: str) -> Amended[Preset]:
    return amend(PRESETS[preset], json.loads(house_rules))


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
