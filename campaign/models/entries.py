from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import limits
from campaign.fact import KINDS, Fact
from campaign.models.campaigns import Adventure, Campaign
from campaign.models.seats import Seat


class Audience(models.IntegerChoices):
    """A reader sees the entries at or below their own audience."""

    TABLE = 0
    GMS = 1


class Entry(models.Model):
    """One thing that happened. Entries are never edited or removed.

    What happens to an entry later (a note, a chip spend, an undo) is a new entry with it as
    `parent`. An entry with no parent is a root, and the log shows one card for each root.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, "entries", db_index=False)
    number = models.PositiveIntegerField()
    root = models.PositiveIntegerField()
    parent = models.PositiveIntegerField(null=True)
    audience = models.PositiveSmallIntegerField(choices=Audience)
    year = models.PositiveSmallIntegerField()
    adventure = models.ForeignKey(Adventure, models.RESTRICT, "+", null=True, db_index=False)
    # A character's id. Characters live in an app above this one, so it is no foreign key.
    about = models.BigIntegerField(null=True)
    seat = models.ForeignKey(Seat, models.RESTRICT, "+", db_index=False)
    author = models.CharField(max_length=limits.NAME)
    created = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=30)
    data = models.JSONField()
    # Only the first entry of a request has its key, and nulls don't collide.
    key = models.UUIDField(null=True, unique=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entries_are_numbered"),
        ]
        indexes = [
            models.Index(fields=["campaign", "root", "number"], name="entries_by_thread"),
            models.Index(fields=["campaign", "year", "number"], name="entries_by_year"),
            models.Index(fields=["adventure", "number"], name="entries_by_adventure"),
            models.Index(fields=["about", "number"], name="entries_by_character"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.campaign_id, self.number])

    @cached_property
    def fact(self) -> Fact:
        return KINDS[self.kind].model_validate(self.data)

    @property
    def time_in_words(self) -> str:
        """For a page without JavaScript. The `date` filter would be a tenth of a card's cost."""
        return f"{self.created.day} {self.created:%b %H:%M} UTC"

    @property
    def is_secret(self) -> bool:
        return self.audience == Audience.GMS


class Change(models.Model):
    """What an entry did to one row: the fields that it changed, before and after."""

    entry = models.ForeignKey(Entry, models.CASCADE, "changes")
    model = models.CharField(max_length=40)
    row = models.BigIntegerField()
    before = models.JSONField(null=True)  # Null when the entry added the row.
    after = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["model", "row"], name="changes_by_row")]
