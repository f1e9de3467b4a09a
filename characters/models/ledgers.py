"""Where a character's Glory and money came from. Each total is the sum of its lines."""

from collections.abc import Iterator
from typing import ClassVar, Self

from django.db import models
from django.db.models import Sum

from campaign.models import Campaign, Entry, Journaled
from characters.models.holdings import Manor
from characters.models.people import Character


class LedgerLine(Journaled):
    character = models.ForeignKey(Character, models.CASCADE, "+")
    year = models.SmallIntegerField()
    amount = models.BigIntegerField()
    reason = models.TextField()
    number = models.PositiveIntegerField()  # Of the entry that it came from.
    present = models.BooleanField(default=True)

    journaled = ("present",)
    campaign_path = "character__campaign"
    tally: ClassVar[str]

    class Meta:
        abstract = True

    def under(self, entry: Entry) -> Self:
        self.year, self.number = entry.year, entry.number
        return self

    @classmethod
    def disagreements(cls, campaign: Campaign) -> Iterator[str]:
        lines = cls._default_manager.filter(character__campaign=campaign, present=True)
        sums = dict(lines.values_list("character").annotate(Sum("amount")))
        for pk, name, total in campaign.characters.values_list("pk", "name", cls.tally):
            if total != sums.get(pk, 0):
                yield f"{name} has {cls.tally} {total}, but the ledger gives {sums.get(pk, 0)}."


class GloryLine(LedgerLine):
    tally = "glory"


class Payment(LedgerLine):
    manor = models.ForeignKey(Manor, models.RESTRICT, "payments", null=True)

    tally = "money"
