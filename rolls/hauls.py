"""The checks that each knight has from an adventure."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, Q, QuerySet

from campaign.models import Adventure
from campaign.prepared import prepared
from characters.models import Character, Check
from characters.queries import best_marks, sheet_of
from rulebook.checks import Marks
from rulebook.rules import Rules


@dataclass(frozen=True)
class Haul:
    knight: Character
    checks: tuple[tuple[str, str], ...]
    """Each stat's name and sign."""
    worth: int | None
    """In Glory, while there are marks that haven't been settled."""


def hauls_of(adventure: Adventure, rules: Rules) -> list[Haul]:
    earned, unsettled = defaultdict(list), defaultdict(list)
    for knight, stat, on_opposite, mark, unsettled_mark in _best_checks(adventure.pk):
        earned[knight].append((stat, on_opposite, mark))
        if unsettled_mark:
            unsettled[knight].append((stat, on_opposite, unsettled_mark))
    hauls = []
    for knight in _involved(adventure.pk):
        sheet = sheet_of(knight)
        marks, owed = (best_marks(sheet, rows[knight.pk]) for rows in (earned, unsettled))
        worth = sum(Marks.worth(mark, sheet.score(name)) for name, mark in owed.items())
        checks = tuple((name, rules.checks.signs[mark]) for name, mark in sorted(marks.items()))
        hauls.append(Haul(knight, checks, worth if owed and rules.checks.worth_glory else None))
    return hauls


@prepared
def _best_checks(adventure: int) -> QuerySet[Check, Any]:
    checks = Check.objects.filter(adventure=adventure, present=True)
    return checks.values_list("character", "stat", "on_opposite").annotate(
        best=Max("mark"), unsettled=Max("mark", filter=Q(settled_by=None))
    )


@prepared
def _involved(adventure: int) -> QuerySet[Character]:
    """The party, and anyone who earned a check and has left it since."""
    party = Character.adventures.through.objects.filter(adventure=adventure).values("character")
    checked = Check.objects.filter(adventure=adventure, present=True).values("character")
    people = Character.objects.filter(Q(pk__in=party) | Q(pk__in=checked), present=True)
    return people.order_by("name")
