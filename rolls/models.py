from collections.abc import Sequence, Set
from typing import Self

from django.db import models
from django.db.models import Q

from campaign.models import Adventure, Entry, Journaled
from characters.models import Character
from rulebook.passions import Mood
from rulebook.refusal import Refusal


class Call(Journaled):
    """Marks a request or contest as waiting for one roll, so that pages can find it quickly.

    The thread itself is the authority on who has yet to answer.
    """

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, "+", db_index=False)
    root = models.PositiveIntegerField()
    place = models.PositiveSmallIntegerField()
    present = models.BooleanField(default=True)

    journaled = ("present",)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "root"], condition=Q(present=True), name="open_calls"),
        ]


class Effect(Journaled):
    """A mood that a character is in. It enters their rolls by name until it ends."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    adventure = models.ForeignKey(Adventure, models.RESTRICT, "+", null=True, db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, "+", db_index=False)
    number = models.PositiveIntegerField()  # The entry's, which every roll that it modifies names.
    name = models.CharField(max_length=40)
    modifier = models.SmallIntegerField()
    stat = models.CharField(max_length=200, blank=True)
    then = models.CharField(max_length=40, blank=True)
    present = models.BooleanField(default=True)

    journaled = ("present",)
    campaign_path = "character__campaign"

    class Meta:
        indexes = [
            models.Index(fields=["character"], condition=Q(present=True), name="lasting_effects"),
        ]

    @property
    def mood(self) -> Mood:
        return Mood(self.name, self.modifier, self.stat, self.then)

    @classmethod
    def verify_restored(cls, rows: Sequence[Self], fields: Set[str]) -> None:
        """A mood that has been brought back mustn't add to a later one of its name."""
        lasting = cls._default_manager.filter(present=True)
        for row in rows:
            if (
                row.present
                and lasting.filter(character=row.character_id, name=row.name).count() > 1
            ):
                raise Refusal(
                    f"That brings back “{row.name}” for {row.character}. First end the later one."
                )
