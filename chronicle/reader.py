"""Whom the chronicle is being written for. All that it tells is asked for through one of these."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Case, F, Q, QuerySet, When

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
    """What a reader knows of someone. Of those known only by name, that is no years or parents."""

    id: int
    name: str
    shown: int
    is_knight: bool
    is_kin: bool
    first_year: int | None
    born: int | None
    died: int | None
    first_parent: int | None
    second_parent: int | None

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
        gm = self.audience == Audience.GMS
        named, whole = (Shown.NOTHING,) * 2 if gm else (Shown.NAME, Shown.EVERYTHING)
        rows = _people(self.campaign.pk, named.value, whole.value)
        return {row[0]: Known._make(row) for row in rows}

    @cached_property
    def weddings(self) -> list[Wedding]:
        """A marriage is part of a sheet, so one of the two must have a sheet that is shown."""
        known = self.people
        return [
            Wedding(known[first], known[second], year, ended)
            for first, second, year, ended in _marriages(self.campaign.pk)
            if first in known and second in known
            if known[first].born is not None or known[second].born is not None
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
        if name not in self._names:
            starting = [each for each in self._names if each.startswith(f"{name} ")]
            return self._names[starting[0]] if len(starting) == 1 else None
        return self._names[name]

    @cached_property
    def _names(self) -> dict[str, Known]:
        # Of two with one name, the one whom players know, and then the earlier: a link mustn't
        # move to a grandchild who is named after them.
        people = sorted(self.people.values(), key=lambda each: (bool(each.shown), -each.id))
        return {each.name.casefold(): each for each in people}


@prepared
def _people(campaign: int, named: int, whole: int) -> QuerySet[Character, Any]:
    private = ("first_year", "birth_year", "died", "first_parent", "second_parent")
    people = Character.objects.filter(campaign=campaign, present=True, shown__gte=named)
    return people.order_by("pk").values_list(
        *("pk", "name", "shown", "is_knight", "is_kin"),
        *(Case(When(Q(shown__gte=whole), then=F(field))) for field in private),
    )


@prepared
def _marriages(campaign: int) -> QuerySet[Marriage, tuple[int, int, int, int | None]]:
    marriages = Marriage.objects.filter(campaign=campaign, present=True).order_by("pk")
    return marriages.values_list("first", "second", "year", "ended")
