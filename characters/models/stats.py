from collections.abc import Sequence, Set
from typing import Self

from django.db import models
from django.db.models import Q

from campaign import limits
from campaign.models import Adventure, Entry, Journaled
from characters.models.people import Character
from rulebook.refusal import Refusal
from rulebook.sheet import Kind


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

    @classmethod
    def verify_restored(cls, rows: Sequence[Self], fields: Set[str]) -> None:
        for character in {row.character_id for row in rows} if fields - {"value"} else ():
            cls.verify_sheet(character)

    @classmethod
    def verify_sheet(cls, character: int) -> None:
        """Refuse what has just been written if it leaves stats that don't hang together."""
        stats = list(cls._default_manager.filter(character=character, present=True).order_by("pk"))
        taken = set()
        for name in filter(None, (name for each in stats for name in (each.name, each.opposite))):
            # A roll names its stat, so no two may be called the same.
            if name.casefold() in taken:
                raise Refusal(f"This sheet already has a stat called “{name}”.")
            taken.add(name.casefold())
        for each in stats:
            if each.base and each.base.casefold() not in taken:
                raise Refusal(f"{each.name} needs {each.base}. Remove {each.name} first.")
        if stats and not any(each.kind == Kind.ATTRIBUTE for each in stats):
            raise Refusal(f"A sheet needs its attributes. Remove {stats[0].name} first.")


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
