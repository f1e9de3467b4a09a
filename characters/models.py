from collections.abc import Mapping
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaign import limits
from campaign.models import Adventure, Campaign, Entry, Journaled, Seat
from rulebook.refusal import Refusal


class Character(Journaled):
    """A player's knight or an NPC."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, "characters", db_index=False)
    seat = models.ForeignKey(Seat, models.RESTRICT, "knights", null=True, blank=True)
    name = models.CharField(max_length=limits.NAME)
    is_knight = models.BooleanField()
    birth_year = models.SmallIntegerField()
    first_year = models.PositiveSmallIntegerField()
    # The database refuses a negative number in either of these.
    glory = models.PositiveIntegerField()
    chips = models.PositiveIntegerField()
    level_rewarded = models.PositiveIntegerField()
    reputation = models.SmallIntegerField(default=0)
    status = models.SmallIntegerField(default=0)
    retired = models.BooleanField(default=False)
    present = models.BooleanField(default=True)
    adventures = models.ManyToManyField(Adventure, "party")

    journaled = (
        "name",
        "seat_id",
        "birth_year",
        "glory",
        "chips",
        "level_rewarded",
        "reputation",
        "status",
        "retired",
        "present",
    )
    tallies = ("glory", "chips")

    class Meta:
        indexes = [models.Index(fields=["campaign", "is_knight", "name"], name="people_by_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    def age_in(self, year: int) -> int:
        # Someone who joins while winter is open is already their age for the year to come.
        return max(year, self.first_year) - self.birth_year


class Stat(Journaled):
    """One line of a sheet. `rulebook.sheet.Stat` says what the fields mean."""

    character = models.ForeignKey(Character, models.CASCADE, "stats")
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=2 * limits.STAT_NAME + 3)
    value = models.SmallIntegerField()
    opposite = models.CharField(max_length=limits.STAT_NAME, blank=True)
    base = models.CharField(max_length=limits.STAT_NAME, blank=True)
    present = models.BooleanField(default=True)

    journaled = ("name", "value", "opposite", "base", "present")
    campaign_path = "character__campaign"

    def verify_restoring(self, values: Mapping[str, Any]) -> None:
        if values.get("present", self.present) and values.keys() - {"value"}:
            self.verify_names(values.get("name", self.name), values.get("opposite", self.opposite))

    def verify_names(self, name: str, opposite: str) -> None:
        """A roll names its stat, so no two on a sheet may be called the same."""
        others = Stat.objects.filter(character=self.character_id, present=True).exclude(pk=self.pk)
        taken = {each.casefold() for row in others.values_list("name", "opposite") for each in row}
        for wanted in filter(None, (name, opposite)):
            if wanted.casefold() in taken:
                raise Refusal(f"This sheet already has a stat called “{wanted}”.")
            taken.add(wanted.casefold())


UNSETTLED = Q(present=True, settled_by=None)


class Check(Journaled):
    """A check as it was earned. The sheet shows the best of a stat's unsettled ones."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    stat = models.ForeignKey(Stat, models.CASCADE, "+", db_index=False)
    on_opposite = models.BooleanField()
    mark = models.PositiveSmallIntegerField()
    year = models.PositiveSmallIntegerField()
    adventure = models.ForeignKey(Adventure, models.RESTRICT, "+", null=True)
    entry = models.ForeignKey(Entry, models.CASCADE, "+", db_index=False)
    settled_by = models.PositiveIntegerField(null=True)  # An entry's number.
    present = models.BooleanField(default=True)

    journaled = ("settled_by", "present")
    campaign_path = "character__campaign"

    class Meta:
        indexes = [
            # Partial, so that eighty years of settled checks cost a sheet nothing.
            models.Index(
                fields=["character", "stat", "on_opposite", "mark"],
                condition=UNSETTLED,
                name="unsettled_checks",
            ),
        ]
