"""What goes with a sheet and keeps no history: notes, pictures and unfinished knights."""

from typing import Any

from django.db import models
from django.urls import reverse

from campaign.models import Audience, Campaign, Journaled, Seat
from characters.models.people import Character
from rulebook.creation.drafts import Draft


class Notes(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    audience = models.PositiveSmallIntegerField(choices=Audience)
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "audience"], name="one_page_of_notes"),
        ]


class Picture(models.Model):
    """In the database, so that one file is the whole campaign. It stays, for an undo to find."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, "+", db_index=False)
    digest = models.CharField(max_length=64)
    webp = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "digest"], name="one_copy_of_a_picture"),
        ]


class KnightDraft(Journaled):
    campaign = models.ForeignKey(Campaign, models.CASCADE, "+")
    seat = models.ForeignKey(Seat, models.RESTRICT, "+", null=True)
    heir = models.ForeignKey(Character, models.CASCADE, "+", null=True)
    data = models.JSONField()
    present = models.BooleanField(default=True)

    journaled = ("present",)

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.campaign_id, self.pk])

    @property
    def choices(self) -> Draft:
        return Draft.from_json(self.data)

    @property
    def identity(self) -> dict[str, Any]:
        """What the first step asks for."""
        named = {each: getattr(self.choices, each) for each in ("name", "gender", "homeland")}
        return named | {"seat_id": self.seat_id}
