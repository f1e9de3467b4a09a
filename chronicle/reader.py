"""Whom the chronicle is being written for. All that it tells is asked for through one of these."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet

from campaign.access import Shown
from campaign.models import Adventure, Audience, Campaign, Change, Entry
from campaign.prepared import prepared
from campaign.templatetags.table import address
from characters.facts import Edited, Knighted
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
        """The one with this name, or else the only one whose name starts with these words.

        Failing both, it is whoever used to be called so, so that a link outlives a renaming.
        """
        name = " ".join(name.casefold().split())
        return _called(name, self._by_name) or _called(name, self._by_former_name)

    @cached_property
    def _by_name(self) -> dict[str, Known]:
        return _named((each.name, each) for each in self.people.values())

    @cached_property
    def _by_former_name(self) -> dict[str, Known]:
        # Finding them reads the whole log, so only the entries since are read again.
        campaign, audience = self.campaign.pk, self.audience.value
        seen, names = cache.get(key := f"former-names:{campaign}:{audience}", (0, []))
        if seen < self.campaign.last_entry:
            names += _renamings(campaign, audience, seen)
            cache.set(key, (self.campaign.last_entry, names))
        return _named((was["name"], self.people[pk]) for pk, was in names if pk in self.people)


def _named(names: Iterable[tuple[str, Known]]) -> dict[str, Known]:
    # Of two with one name, the one whom players know, and then the earlier: a link mustn't
    # move to a grandchild who is named after them.
    ranked = sorted(names, key=lambda each: (bool(each[1].shown), -each[1].id))
    return {name.casefold(): person for name, person in ranked}


def _called(name: str, people: dict[str, Known]) -> Known | None:
    if name in people:
        return people[name]
    starting = {person for each, person in people.items() if each.startswith(f"{name} ")}
    return starting.pop() if len(starting) == 1 else None


@prepared
def _renamings(campaign: int, audience: int, after: int) -> QuerySet[Change, Any]:
    entries = Entry.objects.filter(campaign=campaign, number__gt=after, audience__lte=audience)
    changes = Change.objects.filter(entry__in=entries.filter(kind__in=[Edited.kind, Knighted.kind]))
    renamings = changes.filter(model=Character._meta.label_lower, before__has_key="name")
    return renamings.values_list("row", "before")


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
