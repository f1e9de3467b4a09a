"""Under whose name a winter's dice, choices and overrides are kept.

A death, a succession or a marriage can move a child, a horse, a couple or a family to another
household while winter is open. Each such *matter* stays in the record of the household that first
rolled for it, and whoever has it now reads and writes it there. So nothing is rolled twice.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from campaign.access import Shown
from campaign.models import Campaign
from campaign.prepared import prepared
from characters.models import Character
from characters.queries import find_character
from rulebook.winter.account import Thrown
from rulebook.winter.figures import Step
from rulebook.winter.household import Steed, tag
from winter.census import Hearth
from winter.keys import TAG
from winter.models import MarkedHousehold, Plan, WinterDie


@lru_cache(maxsize=4096)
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
        self.dice: dict[int, dict[str, Thrown]] = defaultdict(dict)
        self._secret: set[int] = set()
        self._rolled_by: dict[str, list[int]] = defaultdict(list)
        self._plans: dict[int, Plan] = {}
        for character, shown, key, faces, level in _dice(campaign.pk, campaign.year):
            self.dice[character][key] = Thrown(tuple(faces), level)
            self._rolled_by[matter_of(key)].append(character)
            if shown < Shown.EVERYTHING:
                self._secret.add(character)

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
def _dice(campaign: int, year: int) -> QuerySet[WinterDie, tuple[int, int, str, Any, int]]:
    knights = Character.objects.filter(campaign=campaign, is_knight__in=[True]).values("pk")
    marked = MarkedHousehold.objects.filter(character__campaign=campaign).values("character")
    dice = WinterDie.objects.filter(character__in=knights.union(marked), year=year)
    return dice.order_by("pk").values_list("character", "character__shown", "key", "faces", "level")
