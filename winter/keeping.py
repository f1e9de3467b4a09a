"""Under whose name a winter's dice, choices and overrides are kept.

A death, a succession or a marriage can move a child, a horse, a couple or a family to another
household while winter is open. Each such *matter* stays in the record of the household that first
rolled for it, and whoever has it now reads and writes it there. So nothing is rolled twice.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet

from campaign.access import Shown
from campaign.models import Campaign
from campaign.prepared import prepared
from characters.queries import find_character
from rulebook.winter.account import Thrown
from rulebook.winter.figures import Step
from rulebook.winter.household import Steed, tag
from winter.census import Hearth, all_heads
from winter.keys import TAG
from winter.models import Plan, WinterDie

_MOVABLE = (Step.STABLE, Step.CHILDBIRTH, Step.SURVIVAL, Step.KIN)


def matter_of(key: str) -> str:
    step, subject, *_ = key.split("/")
    if step not in (Step.STABLE, Step.SURVIVAL):
        return step
    # A newborn has no id yet, and goes with the birth.
    return f"{step}/{subject}" if TAG.fullmatch(subject) else Step.CHILDBIRTH


class Records:
    """Every household's dice and plan for this year."""

    def __init__(self, campaign: Campaign, hearths: list[Hearth]) -> None:
        self.campaign, self.hearths = campaign, hearths
        self._secret: set[int] = set()
        self._rolled_by: dict[str, list[int]] = defaultdict(list)
        self._plans: dict[int, Plan] = {}
        for character, shown, key in _rolled(campaign.pk, campaign.year):
            self._rolled_by[matter_of(key)].append(character)
            if shown < Shown.EVERYTHING:
                self._secret.add(character)

    def dice(self, character: int) -> dict[str, Thrown]:
        rows = _dice(character, self.campaign.year)
        return {key: Thrown(tuple(faces), level) for key, faces, level in rows}

    def plan(self, character: int) -> Plan:
        if character not in self._plans:
            found = _plan(character, year := self.campaign.year)
            self._plans[character] = found[0] if found else Plan(character_id=character, year=year)
        return self._plans[character]

    def keepers(self, hearth: Hearth, horses: Iterable[Steed]) -> dict[str, int]:
        """Those of a household's matters that another household rolled for, and which."""
        moved = [
            *(f"{Step.STABLE}/{tag('horse', horse.id)}" for horse in horses),
            *(f"{Step.SURVIVAL}/{tag('character', child.id)}" for child in hearth.children),
        ]
        claims = {matter: self._rolled_by[matter] for matter in moved}
        if hearth.spouse and hearth.spouse.id in self._rolled_by[Step.CHILDBIRTH]:
            claims[Step.CHILDBIRTH] = [hearth.spouse.id]
        claims[Step.KIN] = [each for each, heir in self._family_events() if heir is hearth]
        return {
            matter: others[0]
            for matter, others in claims.items()
            if others
            and hearth.head.pk not in self._rolled_by[matter]
            and (hearth.head.is_private or others[0] not in self._secret)
        }

    def _family_events(self) -> Iterable[tuple[int, Hearth | None]]:
        """Each knight who rolled one and has no relatives left, and who has them now."""
        rolled = set(self._rolled_by[Step.KIN])
        waiting = [each for each in self.hearths if each.head.pk not in rolled]
        for pk in sorted(rolled - {each.head.pk for each in self.hearths if each.relatives}):
            knight = find_character(self.campaign.pk, pk)
            family = {pk, *(knight.parent_ids if knight else ())}
            yield pk, next((each for each in waiting if each.lineage & family), None)


@prepared
def _plan(character: int, year: int) -> QuerySet[Plan]:
    return Plan.objects.filter(character=character, year=year)


@prepared
def _dice(character: int, year: int) -> QuerySet[WinterDie, tuple[str, Any, int]]:
    dice = WinterDie.objects.filter(character=character, year=year)
    return dice.values_list("key", "faces", "level")


@prepared
def _rolled(campaign: int, year: int) -> QuerySet[WinterDie, tuple[int, int, str]]:
    movable = reduce(or_, (Q(key__startswith=step) for step in _MOVABLE))
    dice = WinterDie.objects.filter(movable, character__in=all_heads(campaign), year=year)
    return dice.order_by("pk").values_list("character", "character__shown", "key")
