"""What this winter would do. The preview shows it, and closing applies it."""

import hashlib
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from campaign.journal.threads import Line, line_of
from campaign.models import Campaign, Change, Entry
from characters.facts import SettledCheck
from characters.models import Character, Check, Stat
from characters.queries import earned_by, knights_of, sheet_of, unsettled_checks
from rulebook.dice import Dice
from rulebook.knights import Knight
from rulebook.winter import pass_winter
from winter.facts import Report, Shift
from winter.models import WinterDie


@dataclass
class StoredDice:
    """Gives a knight's winter dice as they were rolled, and notes any that haven't been."""

    totals: dict[tuple[str, str], int]
    missing: dict[tuple[str, str], Dice] = field(default_factory=dict)

    def __call__(self, step: str, subject: str, dice: Dice) -> int:
        if (step, subject) not in self.totals:
            self.missing[step, subject] = dice
        return self.totals.get((step, subject), dice.count + dice.bonus)


@dataclass(frozen=True)
class Forecast:
    character: Character
    before: Knight
    after: Knight
    checks: QuerySet[Check]
    unrolled: dict[tuple[str, str], Dice]
    """While any dice are here, the rest of the forecast is not to be shown or applied."""
    report: Report


def forecasts(campaign: Campaign) -> list[Forecast]:
    knights = [each for each in knights_of(campaign.pk) if each.first_year <= campaign.year]
    return [_forecast(campaign, knight) for knight in knights]


def fingerprint(all_forecasts: list[Forecast]) -> str:
    """Names exactly these changes, so that the GM closes the winter that they were shown."""
    reports = "".join(forecast.report.model_dump_json() for forecast in all_forecasts)
    return hashlib.blake2b(reports.encode(), digest_size=12).hexdigest()


def counted_early(campaign: Campaign, all_forecasts: list[Forecast]) -> tuple[int, ...]:
    """The entries of the year to come that changed the Glory, scores or checks that winter pays on.

    Their own year isn't settled, so nothing else keeps them from being undone afterwards.
    """
    knights = [forecast.character.pk for forecast in all_forecasts]
    stats = Stat.objects.filter(character__in=knights).values("pk")
    checks = Check.objects.filter(character__in=knights, year__lte=campaign.year).values("pk")
    changes = Change.objects.filter(
        Q(model=Character._meta.label_lower, row__in=knights, after__has_key="glory")
        | Q(model=Stat._meta.label_lower, row__in=stats, before__has_key="value")
        | Q(model=Check._meta.label_lower, row__in=checks),
        entry__in=campaign.entries.filter(year__gt=campaign.year),
    )
    return tuple(sorted(set(changes.values_list("entry__number", flat=True))))


def standing_entry(campaign: Campaign, kind: str, year: int) -> Line | None:
    """The opening or closing of a year's winter, unless that has been taken back."""
    entries = Entry.objects.filter(campaign=campaign, year=year, kind=kind)
    line = line_of(latest) if (latest := entries.order_by("-number").first()) else None
    return line if line and line.stands else None


def _forecast(campaign: Campaign, character: Character) -> Forecast:
    year, sheet = campaign.year, sheet_of(character)
    before = Knight(
        sheet, character.age_in(year), character.glory, character.chips, character.level_rewarded
    )
    checks = unsettled_checks(character).filter(year__lte=year)
    marks, numbers = earned_by(sheet, checks)
    rolled = WinterDie.objects.filter(character=character, year=year)
    dice = StoredDice({(die.step, die.subject): die.total for die in rolled})
    passage = pass_winter(campaign.rules, before, marks, dice)
    report = Report(
        character=character.pk,
        who=character.name,
        checks=tuple(
            SettledCheck(line=line, earned_by=tuple(numbers[line.name])) for line in passage.checks
        ),
        levels=passage.levels,
        shifts=_shifts(before, passage.knight),
    )
    return Forecast(character, before, passage.knight, checks, dice.missing, report)


def _shifts(before: Knight, after: Knight) -> tuple[Shift, ...]:
    figures = [
        ("Glory", before.glory, after.glory),
        ("Chips", before.chips, after.chips),
        ("Age", before.age, after.age),
        *(
            (name, before.sheet.score(name), after.sheet.score(name))
            for name in after.sheet.names()
        ),
    ]
    return tuple(
        Shift(name=name, before=old, after=new) for name, old, new in figures if old != new
    )
