from collections.abc import Collection, Sequence, Set
from typing import Any, Self

from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse

from campaign import limits
from campaign.access import Shown
from campaign.models import Adventure, Campaign, Journaled, Seat
from campaign.prepared import prepared
from rulebook import kinship
from rulebook.glory import Level
from rulebook.heraldry import Arms, default_arms
from rulebook.kinship import Family, Person, steps_from

IN_PLAY = Q(present=True, retired=False, died=None)
LIFE = frozenset({"birth_year", "died", "first_parent_id", "second_parent_id"})
"""The fields that can make a family impossible."""


def _text(length: int = limits.NAME) -> "models.CharField[str, str]":
    return models.CharField(max_length=length, blank=True, default="")


class Character(Journaled):
    """A player's knight, one of their household, or an NPC."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, "characters", db_index=False)
    seat = models.ForeignKey(Seat, models.RESTRICT, "knights", null=True, blank=True)
    name = models.CharField(max_length=limits.NAME)
    is_knight = models.BooleanField()
    is_kin = models.BooleanField(default=False)
    """Of a knight's household, and so in the hands of that knight's player."""
    shown = models.PositiveSmallIntegerField(choices=Shown, default=Shown.EVERYTHING)
    first_year = models.PositiveSmallIntegerField()
    retired = models.BooleanField(default=False)
    spare = models.BooleanField(default=False)
    present = models.BooleanField(default=True)
    adventures = models.ManyToManyField(Adventure, "party")

    # The database refuses a negative number in any of these.
    glory = models.PositiveIntegerField(default=0)
    chips = models.PositiveIntegerField(default=0)
    money = models.PositiveBigIntegerField(default=0)  # In pence.
    level_rewarded = models.PositiveIntegerField(default=0)
    glory_rewarded = models.PositiveIntegerField(default=0)  # Where that level was reached.
    reputation = models.SmallIntegerField(default=0)
    status = models.SmallIntegerField(default=0)

    birth_year = models.SmallIntegerField()
    died = models.SmallIntegerField(null=True)
    first_parent = models.ForeignKey("self", models.RESTRICT, "+", null=True)
    second_parent = models.ForeignKey("self", models.RESTRICT, "+", null=True)
    squire_of = models.ForeignKey("self", models.RESTRICT, "squires", null=True)
    heir = models.ForeignKey("self", models.RESTRICT, "+", null=True)

    gender = _text(10)
    homeland = _text()
    culture = _text()
    faith = _text()
    lord = _text()
    rank = _text()
    description = _text(limits.NOTE)
    tags = _text()
    arms = models.JSONField(null=True)
    portrait = _text(64)  # A picture's digest.

    journaled = (
        *("name", "seat_id", "is_knight", "shown", "first_year", "retired", "spare", "present"),
        *("glory", "chips", "money", "level_rewarded", "glory_rewarded", "reputation", "status"),
        *("birth_year", "died", "first_parent_id", "second_parent_id", "squire_of_id", "heir_id"),
        *("gender", "homeland", "culture", "faith", "lord", "rank", "description", "tags"),
        *("arms", "portrait"),
    )
    tallies = ("glory", "chips", "money")

    class Meta:
        indexes = [models.Index(fields=["campaign", "is_knight", "name"], name="people_by_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    def age_in(self, year: int) -> int:
        if self.died is not None:
            return self.died - self.birth_year
        # Someone who joins while winter is open is already their age for the year to come.
        return max(year, self.first_year) - self.birth_year

    @property
    def is_private(self) -> bool:
        """Whether what is done to this sheet is for the GMs' eyes only."""
        return self.shown != Shown.EVERYTHING

    @property
    def rewarded(self) -> Level:
        """It means nothing until they are a knight."""
        return Level(self.level_rewarded, self.glory_rewarded)

    @property
    def coat(self) -> Arms:
        return Arms.from_json(self.arms) if self.arms else default_arms(self.pk)

    @property
    def parent_ids(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.first_parent_id, self.second_parent_id)))

    @classmethod
    def verify_restored(cls, rows: Sequence[Self], fields: Set[str]) -> None:
        if LIFE & fields or ("present" in fields and any(row.present for row in rows)):
            family_of(rows[0].campaign_id, around=[row.pk for row in rows]).verify()


class Marriage(Journaled):
    campaign = models.ForeignKey(Campaign, models.CASCADE, "+")
    first = models.ForeignKey(Character, models.CASCADE, "+")
    second = models.ForeignKey(Character, models.CASCADE, "+")
    year = models.SmallIntegerField()
    ended = models.SmallIntegerField(null=True)
    """When it was dissolved. A death ends a marriage without this."""
    present = models.BooleanField(default=True)

    journaled = ("year", "ended", "present")

    @classmethod
    def of(cls, character: Character) -> QuerySet["Marriage"]:
        marriages = cls._default_manager.filter(Q(first=character) | Q(second=character))
        standing = marriages.filter(present=True, first__present=True, second__present=True)
        return standing.select_related("first", "second").order_by("year", "pk")

    def spouse_of(self, character: Character) -> Character:
        return self.second if self.first_id == character.pk else self.first

    @classmethod
    def verify_restored(cls, rows: Sequence[Self], fields: Set[str]) -> None:
        family_of(rows[0].campaign_id, around=[row.first_id for row in rows]).verify()


def family_of(
    campaign: int, least_shown: Shown = Shown.NOTHING, around: Collection[int] = ()
) -> Family:
    """Everyone's ties, or only those that lead by blood, marriage or service to people `around`.

    Asked for players, it has no years for those known only by name.
    """
    lives, marriages = _lives(campaign, int(least_shown)), _marriages(campaign)
    if around:
        near = steps_from(around, _ties(lives, marriages))
        lives = [life for life in lives if life[0] in near]
        marriages = [each for each in marriages if each[0] in near]
    people = []
    for pk, first, second, _, name, born, died, gender, shown in lives:
        if least_shown and shown != Shown.EVERYTHING:
            born = died = None
        people.append(Person(pk, name, born, died, tuple(filter(None, (first, second))), gender))
    return Family.of(people, [kinship.Marriage(*row) for row in marriages])


def ties_in(campaign: int) -> list[tuple[int, int]]:
    """Every parent and child, knight and squire, and married couple."""
    return _ties(_lives(campaign, int(Shown.NOTHING)), _marriages(campaign))


def _ties(lives: list[Any], marriages: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    ties = [(life[0], elder) for life in lives for elder in life[1:4] if elder]
    return ties + [marriage[:2] for marriage in marriages]


@prepared
def _lives(campaign: int, shown: int) -> QuerySet[Character, Any]:
    people = Character.objects.filter(campaign=campaign, present=True, shown__gte=shown)
    return people.order_by("pk").values_list(
        *("pk", "first_parent", "second_parent", "squire_of"),
        *("name", "birth_year", "died", "gender", "shown"),
    )


@prepared
def _marriages(campaign: int) -> QuerySet[Marriage, tuple[int, int, int]]:
    marriages = Marriage.objects.filter(campaign=campaign, present=True)
    return marriages.order_by("pk").values_list("first", "second", "year")
