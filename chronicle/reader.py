"""Whom the chronicle is being written for. All that it tells is asked for through one of these."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.access import Shown
from campaign.models import Adventure, Audience, Campaign, Entry
from campaign.prepared import prepared
from campaign.templatetags.table import address
from characters.models import Character, Marriage
from chronicle.models import Addition


class Link(NamedTuple):
    text: str
    address: str


class Known(NamedTuple):
    """What a reader knows of someone. Of those known only by name, that is only the first three."""

    id: int
    name: str
    shown: int
    is_knight: bool = False
    is_kin: bool = False
    first_year: int | None = None
    born: int | None = None
    died: int | None = None
    first_parent: int | None = None
    second_parent: int | None = None

    @property
    def has_a_sheet(self) -> bool:
        """One that this reader may see."""
        return self.born is not None

    @property
    def of_a_house(self) -> bool:
        return self.is_knight or self.is_kin


class Wedding(NamedTuple):
    first: Known
    second: Known
    year: int
    ended: int | None


@dataclass(frozen=True)
class Reader:
    campaign: Campaign
    audience: Audience

    @cached_property
    def people(self) -> dict[int, Known]:
        if self.audience == Audience.GMS:
            rows = _lives(self.campaign.pk, Shown.NOTHING.value)
        else:
            rows = _lives(self.campaign.pk, Shown.EVERYTHING.value) + _names(self.campaign.pk)
        return {row[0]: Known(*row) for row in rows}

    @cached_property
    def weddings(self) -> list[Wedding]:
        """A marriage is part of a sheet, so one of the two must have a sheet that is shown."""
        known = self.people
        return [
            Wedding(known[first], known[second], year, ended)
            for first, second, year, ended in _marriages(self.campaign.pk)
            if first in known and second in known
            if known[first].has_a_sheet or known[second].has_a_sheet
        ]

    @property
    def entries(self) -> QuerySet[Entry]:
        return Entry.objects.filter(campaign=self.campaign.pk, audience__lte=self.audience)

    @property
    def adventures(self) -> QuerySet[Adventure]:
        return Adventure.objects.filter(campaign=self.campaign.pk, present=True)

    @property
    def additions(self) -> QuerySet[Addition]:
        """With those that are struck out."""
        return Addition.objects.filter(campaign=self.campaign.pk, audience__lte=self.audience)

    def link(self, person: Known) -> Link:
        return Link(person.name, address("sheet", self.campaign.pk, person.id))

    def named(self, name: str) -> Known | None:
        """The one with this name, or else the only one whose name starts with these words."""
        name = " ".join(name.casefold().split())
        if name not in self._by_name:
            starting = [each for each in self._by_name if each.startswith(f"{name} ")]
            return self._by_name[starting[0]] if len(starting) == 1 else None
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Known]:
        # Of two with one name, the one whom players know, and then the earlier: a link mustn't
        # move to a grandchild who is named after them.
        people = sorted(self.people.values(), key=lambda each: (bool(each.shown), -each.id))
        return {each.name.casefold(): each for each in people}


@prepared
def _lives(campaign: int, shown: int) -> QuerySet[Character, Any]:
    people = Character.objects.filter(campaign=campaign, present=True, shown__gte=shown)
    return people.order_by("pk").values_list(
        *("pk", "name", "shown", "is_knight", "is_kin"),
        *("first_year", "birth_year", "died", "first_parent", "second_parent"),
    )


@prepared
def _names(campaign: int) -> QuerySet[Character, Any]:
    people = Character.objects.filter(campaign=campaign, present=True, shown=Shown.NAME)
    return people.values_list("pk", "name", "shown")


@prepared
def _marriages(campaign: int) -> QuerySet[Marriage, tuple[int, int, int, int | None]]:
    marriages = Marriage.objects.filter(campaign=campaign, present=True).order_by("pk")
    return marriages.values_list("first", "second", "year", "ended")
