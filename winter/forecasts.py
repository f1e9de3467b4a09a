"""What this winter would do. The pages show it, and closing applies it."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Q, QuerySet

from campaign.access import sees
from campaign.journal.threads import thread, weave
from campaign.models import Campaign, Seat
from campaign.prepared import prepared
from characters.holdings import estates_of, holdings_of
from characters.models import UNSETTLED, Character, Check, Horse, Item
from characters.models.wounds import wounds_of
from characters.queries import best_marks, sheet_of
from rulebook.winter.account import Question, Record, Ruling, Wanted
from rulebook.winter.course import Course, pass_winter
from rulebook.winter.figures import Step
from rulebook.winter.household import Carried, Harness, Household, Land, Steed
from rulebook.winter.steps.year import SOLO_ROLL
from winter.census import Hearth, hearths_of
from winter.keys import TAG
from winter.models import Plan, WinterDie, Wintering
from winter.reports import FullReport, report_of

Faces = tuple[int, ...]

_MOVABLE = (Step.STABLE, Step.SURVIVAL)


@dataclass
class Forecast:
    campaign: Campaign
    character: Character
    house: Household
    plan: Plan
    choices: dict[str, str]
    checks: list[int]
    """The ids of those that this winter settles."""
    dice: dict[str, Faces]

    def run(self, throw: Callable[[Wanted], Faces | None] = lambda wanted: None) -> Course:
        """`throw` is asked for any die that hasn't been rolled."""
        rulings = {key: Ruling(*ruling) for key, ruling in self.plan.rulings.items()}
        record = Record(lambda die: self._faces(die) or throw(die), self.choices, rulings)
        return pass_winter(self.campaign.rules, self.house, record)

    def _faces(self, die: Wanted) -> Faces | None:
        # A death or a succession can move a child or a horse to another household mid-winter.
        if die.key not in self.dice and die.step in _MOVABLE and TAG.search(die.key):
            return self._all_knights_dice.get(die.key)
        return self.dice.get(die.key)

    @cached_property
    def _all_knights_dice(self) -> dict[str, Faces]:
        return {key: tuple(faces) for key, faces in _all_dice(self.campaign.pk, self.house.year)}

    @cached_property
    def course(self) -> Course:
        return self.run()

    @cached_property
    def report(self) -> FullReport:
        return report_of(self.house, self.course)

    @property
    def die(self) -> Wanted | None:
        return awaited if isinstance(awaited := self.course.awaited, Wanted) else None

    @property
    def question(self) -> Question | None:
        return awaited if isinstance(awaited := self.course.awaited, Question) else None

    @property
    def step(self) -> Step | None:
        """The step that it has stopped at."""
        return self.course.steps[len(self.course.done)] if self.course.awaited else None

    @property
    def is_ready(self) -> bool:
        return not self.course.awaited and (self.plan.ready or not self.character.is_knight)

    @property
    def may_go_solo(self) -> bool:
        return Step.SOLO in self.course.steps and SOLO_ROLL not in self.choices


def forecasts(campaign: Campaign, only: Callable[[Character], bool] = bool) -> list[Forecast]:
    return [_forecast(campaign, each) for each in hearths_of(campaign) if only(each.head)]


def forecasts_for(seat: Seat) -> list[Forecast]:
    return forecasts(seat.campaign, lambda head: sees(seat, head))


def forecast_of(campaign: Campaign, character: int) -> Forecast | None:
    return next(iter(forecasts(campaign, lambda head: head.pk == character)), None)


def fingerprint(ahead: Iterable[Forecast]) -> str:
    """Names exactly these changes, so that the GM closes the winter that they were shown."""
    changes = ascii([(each.report.shifts, each.report.news, each.course.effects) for each in ahead])
    return hashlib.blake2b(changes.encode(), digest_size=12).hexdigest()


def _forecast(campaign: Campaign, hearth: Hearth) -> Forecast:
    head, year, sheet = hearth.head, campaign.year, sheet_of(hearth.head)
    plan = next(iter(_plan(head.pk, year)), None) or Plan(character=head, year=year)
    choices = dict(plan.choices)
    solo = int(choices.get(SOLO_ROLL, 0))
    if solo and not weave(thread(campaign.pk, solo))[solo].stands:
        del choices[SOLO_ROLL]
    checks = _due(head.pk, year, solo)
    names, numbers = {stat.id: stat.names for stat in sheet.stats}, defaultdict(list)
    for _, stat, on_opposite, _, number in checks:
        if stat in names:
            numbers[names[stat][on_opposite]].append(number)
    house = Household(
        year=year,
        head=hearth.person,
        age=head.age_in(year),
        sheet=sheet,
        seed=_place(campaign.pk, head.pk)[0],
        glory=head.glory,
        level_rewarded=head.level_rewarded,
        chips=head.chips,
        money=head.money,
        reputation=head.reputation,
        status=head.status,
        faith=head.faith,
        marks=best_marks(sheet, (row[1:4] for row in checks)),
        earned_by=numbers,
        married=hearth.married,
        spouse=hearth.spouse,
        recent_birth=hearth.recent_birth,
        children=tuple(hearth.children),
        relatives=tuple(hearth.relatives),
        squires=tuple(hearth.squires),
        carried=Carried(**next(iter(_carried(head.pk)), {})),
        **(_goods(head, year) if head.is_knight else {}),
    )
    dice = {key: tuple(faces) for key, faces in _dice(head.pk, year)}
    return Forecast(campaign, head, house, plan, choices, [row[0] for row in checks], dice)


def _goods(knight: Character, year: int) -> dict[str, Any]:
    worn = [
        Harness(item.pk, item.name, item.protection)
        for item in holdings_of(Item, knight)
        if item.kind == Item.Kind.ARMOUR and item.in_use
    ]
    return {
        "wounds": sum(wound.points for wound in wounds_of(knight.pk)),
        "armour": max(worn, key=lambda armour: armour.protection, default=None),
        "horses": tuple(
            Steed(horse.pk, horse.name, horse.kind, year - horse.birth_year)
            for horse in holdings_of(Horse, knight)
        ),
        "manors": tuple(
            Land(estate.manor.pk, estate.manor.name, estate.income) for estate in estates_of(knight)
        ),
    }


@prepared
def _due(character: int, year: int, solo: int) -> QuerySet[Check, tuple[int, int, bool, int, int]]:
    # Like any roll made while winter is open, the solo was logged under the year to come.
    checks = Check.objects.filter(
        UNSETTLED, Q(year__lte=year) | Q(entry__root=solo), character=character
    )
    return checks.order_by("pk").values_list("pk", "stat", "on_opposite", "mark", "entry__number")


@prepared
def _place(campaign: int, character: int) -> QuerySet[Character, int]:
    """Where someone comes in the order that the campaign's people were made, which never moves."""
    so_far = Character.objects.filter(campaign=campaign, pk__lte=character).values("campaign")
    return so_far.annotate(place=Count("pk")).values_list("place", flat=True)


@prepared
def _plan(character: int, year: int) -> QuerySet[Plan]:
    return Plan.objects.filter(character=character, year=year)


@prepared
def _dice(character: int, year: int) -> QuerySet[WinterDie, tuple[str, Any]]:
    return WinterDie.objects.filter(character=character, year=year).values_list("key", "faces")


@prepared
def _all_dice(campaign: int, year: int) -> QuerySet[WinterDie, tuple[str, Any]]:
    knights = Character.objects.filter(campaign=campaign, is_knight__in=[True]).values("pk")
    return WinterDie.objects.filter(character__in=knights, year=year).values_list("key", "faces")


@prepared
def _carried(character: int) -> QuerySet[Wintering, Any]:
    winters = Wintering.objects.filter(character=character, present=True)
    return winters.order_by("-year").values_list("carried", flat=True)[:1]
