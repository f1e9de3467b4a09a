"""Who winters this year, and whose winter each of their kin belongs to."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from campaign.access import Shown
from campaign.models import Campaign
from campaign.prepared import prepared
from characters.models import IN_PLAY, Character, Marriage, Stat
from rulebook.creation.names import gender_by_title
from rulebook.winter.figures import Family
from rulebook.winter.household import Member, Relative
from rulebook.winter.steps.newcomers import mother_among
from winter.models import Barrenness, MarkedHousehold


class _Soul(NamedTuple):
    pk: int
    name: str
    birth_year: int
    died: int | None
    gender: str
    is_knight: bool
    is_kin: bool
    shown: int
    first_parent: int | None
    second_parent: int | None
    squire_of: int | None

    @property
    def parents(self) -> set[int]:
        return {each for each in (self.first_parent, self.second_parent) if each}


@dataclass
class Hearth:
    head: Character
    person: Member
    married: bool = False
    spouse: Member | None = None
    recent_birth: bool = False
    children: list[Member] = field(default_factory=list)
    relatives: list[Relative] = field(default_factory=list)
    squires: list[Member] = field(default_factory=list)
    partner: int | None = None
    """A spouse who has a winter of their own."""
    lineage: set[int] = field(default_factory=set)
    """The relatives and their parents."""


def hearths_of(campaign: Campaign) -> list[Hearth]:
    """Knights first, and then NPCs. Someone who could be in two households is in the earlier."""
    heads = _heads(campaign.pk, campaign.year)
    if campaign.rules.preset.winter.skips_first_year:
        heads = [
            each for each in heads if not (each.is_knight and each.first_year == campaign.year)
        ]
    census = _Census(campaign, heads)
    hearths = [census.nearest_to(head) for head in heads]
    _pair_off(campaign.rules.preset.winter.family, hearths)
    census.add_wards(hearths)
    # Only now, so that an aunt's household never takes a child from its parent's.
    for hearth in hearths:
        census.add_relatives(hearth)
    return hearths


def _pair_off(family: Family, hearths: list[Hearth]) -> None:
    """Tie together the winters of couples who have one each, unless just one of them is secret."""
    by_head = {hearth.head.pk: hearth for hearth in hearths}
    for hearth in hearths:
        other = by_head.get(hearth.spouse.id) if hearth.spouse and not hearth.partner else None
        if not other or other.partner or other.spouse:
            continue
        if other.head.is_private == hearth.head.is_private:
            hearth.partner, other.partner = other.head.pk, hearth.head.pk
        # A knight's own player chooses whether she risks a birth, and it is her CON that is rolled.
        if (
            other.head.is_knight
            and mother_among(family, hearth.person, other.person) is other.person
        ):
            hearth.spouse, other.spouse = None, hearth.person


class _Census:
    def __init__(self, campaign: Campaign, heads: list[Character]) -> None:
        self.campaign = campaign
        self.year, self.heads = campaign.year, {head.pk for head in heads}
        self.taken = set(self.heads)
        self.couples: set[frozenset[int]] = set()
        self.souls = {row[0]: _Soul(*row) for row in _kin(campaign.pk, campaign.year)}
        self.near: dict[int | None, list[_Soul]] = defaultdict(list)
        """By the id of a parent or of a knight served."""
        for soul in self.souls.values():
            for elder in {soul.first_parent, soul.second_parent, soul.squire_of}:
                self.near[elder].append(soul)
        self.barren = set(_barren(campaign.pk))
        self.spouses: dict[int, tuple[_Soul, int]] = {}
        for year, *row in _couples(campaign.pk):
            first, second = _Soul(*row[: len(row) // 2]), _Soul(*row[len(row) // 2 :])
            self.spouses |= {first.pk: (second, year), second.pk: (first, year)}
        figures = campaign.rules.preset.winter
        healths = _healths(campaign.pk, figures.health) if figures.family.conception else []
        self.health = dict(healths)

    def nearest_to(self, head: Character) -> Hearth:
        age, barren = head.age_in(self.year), head.pk in self.barren
        gender = head.gender or gender_by_title(head.name)
        hearth = Hearth(head, Member(head.pk, head.name, age, gender, head.is_knight, None, barren))
        hearth.married, hearth.spouse = self._couple(head, head.pk)
        for soul in self.near[head.pk]:
            is_child = head.pk in soul.parents
            if not self._known(head, soul):
                continue
            hearth.recent_birth |= is_child and soul.birth_year >= self.year - 1
            if soul.died is None and soul.squire_of == head.pk:
                hearth.squires.append(self._member(head, soul))
            if is_child and self._take(head, soul):
                hearth.children.append(self._member(head, soul))
        return hearth

    def add_wards(self, hearths: list[Hearth]) -> None:
        """A young child in no parent's winter goes to whoever carries on a parent's house."""
        born_since = self.year - self.campaign.rules.preset.winter.family.safe_at
        young = [each for each in self.souls.values() if each.birth_year > born_since]
        orphans = [each for each in young if each.pk not in self.taken and each.died is None]
        heirs = dict(_heirs(self.campaign.pk)) if orphans else {}
        by_head = {hearth.head.pk: hearth for hearth in hearths}
        for soul in orphans:
            line = (heir for parent in sorted(soul.parents) for heir in _line_of(parent, heirs))
            hearth = next((by_head[heir] for heir in line if heir in by_head), None)
            if hearth and self._take(hearth.head, soul):
                hearth.children.append(self._member(hearth.head, soul))

    def add_relatives(self, hearth: Hearth) -> None:
        head, children = hearth.head, {child.id for child in hearth.children}
        parents = set(head.parent_ids)
        for soul in self.souls.values() if head.is_knight else ():
            related = not parents.isdisjoint((soul.pk, soul.first_parent, soul.second_parent))
            if soul.pk in children or (related and self._take(head, soul)):
                # Not the couple of a knight or a marked NPC: those were all claimed first.
                couple = self._couple(head, soul.pk)
                hearth.relatives.append(Relative(self._member(head, soul), *couple))
                hearth.lineage |= {soul.pk, *soul.parents}

    def _couple(self, head: Character, person: int) -> tuple[bool, Member | None]:
        """Whether someone is married, and to whom if this household rolls for their children."""
        if person not in self.spouses:
            return False, None
        spouse, year = self.spouses[person]
        pair = frozenset((person, spouse.pk))
        first_to_ask = pair not in self.couples
        self.couples.add(pair)
        if not self._known(head, spouse, Shown.NAME):
            return False, None
        return True, self._member(head, spouse) if first_to_ask and year <= self.year else None

    def _take(self, head: Character, soul: _Soul) -> bool:
        # Dice never decide for a knight who isn't at the table, nor an NPC's for a player's kin.
        free = soul.pk not in self.taken and not soul.is_knight and soul.is_kin <= head.is_knight
        if takes := free and soul.died is None and self._known(head, soul):
            self.taken.add(soul.pk)
        return takes

    @staticmethod
    def _known(head: Character, soul: _Soul, least: Shown = Shown.EVERYTHING) -> bool:
        """A winter that the players can read has nobody in it who is kept from them."""
        return head.is_private or soul.shown >= least

    def _member(self, head: Character, soul: _Soul) -> Member:
        known = self._known(head, soul)
        return Member(
            soul.pk,
            soul.name,
            self.year - soul.birth_year if known else None,
            soul.gender or gender_by_title(soul.name),
            soul.is_knight,
            self.health.get(soul.pk) if known else None,
            soul.pk in self.barren,
        )


def _line_of(knight: int, heirs: Mapping[int, int]) -> list[int]:
    """Each successor in turn. A knight who comes back into play can make the line a ring."""
    line: list[int] = []
    while knight in heirs and heirs[knight] not in line:
        line.append(knight := heirs[knight])
    return line


def all_knights(campaign: int) -> QuerySet[Character]:
    # `__in`, because SQLite won't use the index for the bare column that `=True` compiles to.
    return Character.objects.filter(campaign=campaign, is_knight__in=[True])


def all_marks(campaign: int) -> QuerySet[MarkedHousehold]:
    # `+ 0` has it start from the few marks, and not look for one on each of the campaign's people.
    marks = MarkedHousehold.objects.alias(home=F("character__campaign") + 0)
    return marks.filter(Q(home=campaign))


def all_heads(campaign: int) -> QuerySet[Character, Any]:
    """The ids of everyone who has ever had a winter of their own."""
    return all_knights(campaign).values("pk").union(all_marks(campaign).values("character"))


@prepared
def _heads(campaign: int, year: int) -> QuerySet[Character]:
    knights = all_knights(campaign).filter(first_year__lte=year).values("pk")
    marked = all_marks(campaign).filter(present=True).values("character")
    heads = Character.objects.filter(Q(pk__in=knights) | Q(pk__in=marked, is_knight=False), IN_PLAY)
    return heads.order_by("-is_knight", "pk")


@prepared
def _kin(campaign: int, year: int) -> QuerySet[Character, Any]:
    """Children, wards, and knights' parents, siblings and squires. Of the dead, the newly born."""

    def born_to(ids: QuerySet[Any, Any]) -> Q:
        return Q(first_parent__in=ids) | Q(second_parent__in=ids)

    knights = all_knights(campaign).filter(IN_PLAY)
    near = born_to(all_marks(campaign).filter(present=True).values("character"))
    near |= born_to(knights.values("pk")) | Q(squire_of__in=knights.values("pk"))
    near |= born_to(_succeeded(campaign).values("pk"))
    for parent in ("first_parent", "second_parent"):
        near |= born_to(knights.values(parent)) | Q(pk__in=knights.values(parent))
    people = Character.objects.filter(near, present=True)
    people = people.alias(next_year=F("birth_year") + 1).filter(
        Q(died=None) | Q(next_year__gte=year)
    )
    return people.filter(birth_year__lte=year).order_by("pk").values_list(*_Soul._fields)


def _succeeded(campaign: int) -> QuerySet[Character]:
    return all_knights(campaign).filter(heir__isnull=False)


@prepared
def _heirs(campaign: int) -> QuerySet[Character, Any]:
    return _succeeded(campaign).values_list("pk", "heir")


def _lasting(campaign: int) -> QuerySet[Marriage]:
    marriages = Marriage.objects.filter(campaign=campaign, present=True, ended=None)
    return marriages.filter(
        first__present=True, first__died=None, second__present=True, second__died=None
    )


@prepared
def _couples(campaign: int) -> QuerySet[Marriage, Any]:
    both = (f"{side}__{name}" for side in ("first", "second") for name in _Soul._fields)
    return _lasting(campaign).order_by("year", "pk").values_list("year", *both)


@prepared
def _healths(campaign: int, attribute: str) -> QuerySet[Stat, tuple[int, int]]:
    couples = _lasting(campaign)
    married = Q(character__in=couples.values("first")) | Q(character__in=couples.values("second"))
    return Stat.objects.filter(married, name=attribute, present=True).values_list(
        "character", "value"
    )


@prepared
def _barren(campaign: int) -> QuerySet[Barrenness, int]:
    mothers = Barrenness.objects.filter(character__campaign=campaign, present=True)
    return mothers.values_list("character", flat=True)
