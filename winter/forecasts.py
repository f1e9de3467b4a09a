"""What this winter would do. The pages show it, and closing applies it."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Count, Q, QuerySet

from campaign.access import sees
from campaign.models import Campaign, Seat
from campaign.prepared import prepared
from characters.holdings import estates_of, holdings_of
from characters.models import UNSETTLED, Character, Check, Horse, Item
from characters.models.wounds import wounds_of
from characters.queries import best_marks, sheet_of
from rulebook.winter.account import Question, Record, Ruling, Throw, Thrown, Wanted
from rulebook.winter.course import Course
from rulebook.winter.figures import Step
from rulebook.winter.household import Carried, Harness, Household, Land, Solo, Steed
from winter.census import Hearth, hearths_of
from winter.keeping import Records, matter_of
from winter.models import Plan, Wintering
from winter.remembered import course_of
from winter.reports import FullReport, report_of
from winter.solos import SOLO_ROLL, solo_at

Value = TypeVar("Value")
_Due = tuple[int, int, bool, int, int]


@dataclass(eq=False)
class Forecast:
    campaign: Campaign
    character: Character
    house: Household
    checks: list[int]
    """The ids of those that this winter settles."""
    plans: dict[int, Plan]
    """Its own, and those of its keepers."""
    keepers: dict[str, int]
    dice: dict[str, Thrown] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)
    rulings: dict[str, Ruling] = field(default_factory=dict)
    partner: "Forecast | None" = None

    @property
    def plan(self) -> Plan:
        return self.plans[self.character.pk]

    def keeper(self, key: str) -> int:
        """The character under whom a die, a choice or a ruling is stored."""
        own = self.character.pk
        return self.keepers.get(matter_of(key), own) if self.keepers else own

    def kept_by(self, keeper: int, values: Mapping[str, Value]) -> dict[str, Value]:
        return {key: value for key, value in values.items() if self.keeper(key) == keeper}

    def play(self, throw: Throw | None = None) -> Course:
        """Work the winter out afresh. `throw` is asked for any die that hasn't been rolled."""
        partner = (self.partner.house, self.partner._record()) if self.partner else None
        self.course = course_of(self.campaign.rules, (self.house, self._record(throw)), partner)
        vars(self).pop("report", None)
        return self.course

    def in_force(self) -> list[str]:
        """The keys of the dice that this winter has read or may yet. Death leaves some unread."""
        course = self.course
        return [
            key
            for key in self.dice
            if key in course.read or course.dies or key.partition("/")[0] not in course.done
        ]

    def _record(self, throw: Throw | None = None) -> Record:
        return Record(self.dice, self.choices, self.rulings, throw)

    @cached_property
    def course(self) -> Course:
        return self.play()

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
    hearths = hearths_of(campaign)
    wanted = [hearth for hearth in hearths if only(hearth.head)]
    needed = {pk for hearth in wanted for pk in (hearth.head.pk, hearth.partner)}
    records = Records(campaign, hearths)
    made = {each.head.pk: _forecast(records, each) for each in hearths if each.head.pk in needed}
    for hearth in wanted:
        made[hearth.head.pk].partner = made[hearth.partner] if hearth.partner else None
    return [made[hearth.head.pk] for hearth in wanted]


def forecasts_for(seat: Seat) -> list[Forecast]:
    return forecasts(seat.campaign, lambda head: sees(seat, head))


def forecast_of(campaign: Campaign, character: int) -> Forecast | None:
    return next(iter(forecasts(campaign, lambda head: head.pk == character)), None)


def fingerprint(ahead: Iterable[Forecast]) -> str:
    """Names exactly these changes, so that the GM closes the winter that they were shown."""
    changes = [
        (each.report.shifts, each.report.news, each.course.effects, each.course.turned)
        for each in ahead
    ]
    return hashlib.blake2b(ascii(changes).encode(), digest_size=12).hexdigest()


def _forecast(records: Records, hearth: Hearth) -> Forecast:
    campaign, head = records.campaign, hearth.head
    solo = int(records.plan(head.pk).choices.get(SOLO_ROLL, 0))
    checks = _due(head.pk, campaign.year, solo)
    house = _household(campaign, hearth, checks, solo_at(campaign.pk, solo) if solo else None)
    keepers = records.keepers(hearth, house.horses)
    drawn = (step for step in (Step.CHILDBIRTH, Step.KIN) if step in keepers)
    if seeds := {step: _place(campaign.pk, keepers[step])[0] for step in drawn}:
        house = replace(house, seeds=seeds)
    plans = {pk: records.plan(pk) for pk in (head.pk, *keepers.values())}
    forecast = Forecast(campaign, head, house, [row[0] for row in checks], plans, keepers)
    for pk, plan in plans.items():
        forecast.dice |= forecast.kept_by(pk, records.dice(pk))
        forecast.choices |= forecast.kept_by(pk, plan.choices)
        rulings = forecast.kept_by(pk, plan.rulings)
        forecast.rulings |= {key: Ruling(*ruling) for key, ruling in rulings.items()}
    if solo and not house.solo:
        del forecast.choices[SOLO_ROLL]
    return forecast


def _household(
    campaign: Campaign, hearth: Hearth, checks: list[_Due], solo: Solo | None
) -> Household:
    head, year, sheet = hearth.head, campaign.year, sheet_of(hearth.head)
    names, numbers = {stat.id: stat.names for stat in sheet.stats}, defaultdict(list)
    for _, stat, on_opposite, _, number in checks:
        if stat in names:
            numbers[names[stat][on_opposite]].append(number)
    return Household(
        year=year,
        head=hearth.person,
        age=head.age_in(year),
        sheet=sheet,
        seed=_place(campaign.pk, head.pk)[0],
        glory=head.glory,
        rewarded=head.rewarded,
        chips=head.chips,
        money=head.money,
        reputation=head.reputation,
        status=head.status,
        faith=head.faith,
        marks=best_marks(sheet, (row[1:4] for row in checks)),
        earned_by=numbers,
        solo=solo,
        married=hearth.married,
        spouse=hearth.spouse,
        recent_birth=hearth.recent_birth,
        children=tuple(hearth.children),
        relatives=tuple(hearth.relatives),
        squires=tuple(hearth.squires),
        carried=Carried(**next(iter(_carried(head.pk)), {})),
        **(_goods(head, year) if head.is_knight else {}),
    )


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
def _due(character: int, year: int, solo: int) -> QuerySet[Check, _Due]:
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
def _carried(character: int) -> QuerySet[Wintering, Any]:
    winters = Wintering.objects.filter(character=character, present=True)
    return winters.order_by("-year").values_list("carried", flat=True)[:1]
