"""Dice that were rolled this winter, and that nobody's winter reads any more.

Parting with a horse, ending a marriage or retiring can each take away what a die was rolled for.
Each may be honest, so it is allowed and the GM is told.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from campaign.models import Campaign
from campaign.prepared import prepared
from characters.models import Character, Horse
from rulebook.winter.household import tag
from winter.census import all_heads
from winter.forecasts import Forecast
from winter.keeping import matter_of
from winter.keys import TAG
from winter.models import WinterDie

_Die = tuple[str, list[int]]


def dropped_dice(campaign: Campaign, ahead: Iterable[Forecast]) -> list[tuple[str, str]]:
    """For each household that has any, whose they were, and the dice in words."""
    # By matter, since an override often changes which of a matter's later dice are read.
    in_force = {(each.keeper(key), matter_of(key)) for each in ahead for key in each.in_force()}
    dropped: dict[int, list[_Die]] = defaultdict(list)
    for head, key, faces in _all_dice(campaign.pk, campaign.year):
        if (head, matter_of(key)) not in in_force:
            dropped[head].append((key, faces))
    if not dropped:
        return []
    names = _names(dropped)
    return [
        (names[tag("character", head)], ", ".join(_in_words(each, names) for each in dice))
        for head, dice in dropped.items()
    ]


def _in_words(die: _Die, names: dict[str, str]) -> str:
    key, faces = die
    step, subject, *_ = key.split("/")
    whose = f" ({names[subject]})" if subject in names else ""
    return f"{step}{whose} {' + '.join(map(str, faces))}"


def _names(dropped: dict[int, list[_Die]]) -> dict[str, str]:
    """By tag, those of the heads and of whatever was rolled for, even if it is gone."""
    ids: dict[str, set[int]] = defaultdict(set, character=set(dropped))
    for sort, pk in TAG.findall(" ".join(key for dice in dropped.values() for key, _ in dice)):
        ids[sort].add(int(pk))
    people = Character.objects.filter(pk__in=ids["character"]).values_list("pk", "name")
    horses = Horse.objects.filter(pk__in=ids["horse"]).values_list("pk", "name")
    return {
        **{tag("character", pk): name for pk, name in people},
        **{tag("horse", pk): name for pk, name in horses},
    }


@prepared
def _all_dice(campaign: int, year: int) -> QuerySet[WinterDie, tuple[int, str, Any]]:
    dice = WinterDie.objects.filter(character__in=all_heads(campaign), year=year)
    return dice.order_by("pk").values_list("character", "key", "faces")
