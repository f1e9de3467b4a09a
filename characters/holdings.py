"""What a character has, with the figures that the rules give it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet

from campaign.prepared import prepared
from characters.models import Character, Holding, Horse, Improvement, Item, Manor
from rulebook.dice import Dice
from rulebook.rules import Rules
from rulebook.sheet import Sheet

H = TypeVar("H", bound=Holding)


def holdings_of(model: type[H], character: Character) -> list[H]:
    return list(_query(model)(character.pk))


@cache
def _query(model: type[Holding]) -> Any:
    held = model._default_manager.filter(present=True).order_by("pk")
    return prepared(lambda character: held.filter(character=character))


class Wielded(NamedTuple):
    id: int
    name: str
    skill: str
    score: int | None
    damage: Dice | None
    note: str


@dataclass(frozen=True)
class Armoury:
    weapons: tuple[Wielded, ...]
    armour: int
    """What comes off every blow, with any ideal's bonus."""
    shield: int
    items: Sequence[Item]
    horses: Sequence[Horse]


def armoury_of(rules: Rules, character: Character, sheet: Sheet, damage: str) -> Armoury:
    """`damage` is the derived value."""
    items, horses = holdings_of(Item, character), holdings_of(Horse, character)
    gear = rules.preset.gear
    charges = (Dice.parse(horse.damage) for horse in horses if horse.damage)
    charge = max(
        charges, key=lambda dice: dice.count * (dice.sides + 1) + 2 * dice.bonus, default=None
    )

    def wielded(item: Item) -> Wielded:
        dice = (
            Dice.parse(item.damage)
            if item.damage
            else gear.damage(item.name, damage or "0d", charge)
        )
        score = sheet.score(item.skill) if item.skill in sheet else None
        return Wielded(item.pk, item.name, item.skill, score, dice, item.note)

    def protection(kind: str) -> list[int]:
        return [item.protection for item in items if item.kind == kind and item.in_use]

    return Armoury(
        weapons=tuple(wielded(item) for item in items if item.kind == Item.Kind.WEAPON),
        armour=rules.armour(sheet, character.faith, sum(protection(Item.Kind.ARMOUR))),
        shield=max(protection(Item.Kind.SHIELD), default=0),
        items=items,
        horses=horses,
    )


@dataclass(frozen=True)
class Estate:
    manor: Manor
    improvements: Sequence[Improvement]

    @property
    def income(self) -> int:
        """Pence a year."""
        return self.manor.income + sum(each.income for each in self.improvements)


def estates_of(character: Character) -> list[Estate]:
    manors, built = holdings_of(Manor, character), defaultdict(list)
    for each in _improvements(character.pk) if manors else ():
        built[each.manor_id].append(each)
    return [Estate(manor, built[manor.pk]) for manor in manors]


@prepared
def _improvements(character: int) -> QuerySet[Improvement]:
    return Improvement.objects.filter(manor__character=character, present=True).order_by("pk")
