"""What a character would roll at, and with which dice."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Self

from django.db.models import QuerySet

from campaign.models import Campaign, Seat
from campaign.prepared import prepared
from characters.models import Character
from characters.queries import sheet_of
from rolls.facts.rolls import Modifier
from rolls.models import Effect
from rulebook.sheet import Kind, Sheet
from rulebook.styles import Style

TOP_LEVEL = 20
"""The chance of success is the same at every level from here up, as it is from 0 down."""


@dataclass(frozen=True)
class Aim:
    """A stat about to be rolled."""

    stat: str
    score: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def level(self) -> int:
        return self.score + sum(modifier.amount for modifier in self.modifiers)


@dataclass(frozen=True)
class Roller:
    character: Character
    sheet: Sheet
    effects: Sequence[Effect]

    @classmethod
    def of(cls, character: Character) -> Self:
        return cls(character, sheet_of(character), _effects(character.pk))

    @property
    def state(self) -> Hashable:
        """All that a level depends on. Pages reuse what they drew for as long as this holds."""
        return self.sheet.stats, tuple(effect.mood for effect in self.effects)

    def aim(self, name: str, modifiers: Iterable[Modifier] = ()) -> Aim:
        """Naming a directed trait rolls the trait that it bends, with it as a modifier."""
        stat = self.sheet[name]
        if stat.kind is Kind.DIRECTED:
            return self.aim(stat.base, [*modifiers, Modifier(name=name, amount=stat.value)])
        return Aim(name, self.sheet.score(name), (*modifiers, *self.moods_on(name)))

    def moods_on(self, name: str) -> list[Modifier]:
        return [
            Modifier(name=effect.name, amount=effect.modifier, mood=effect.number)
            for effect in self.effects
            if effect.mood.bears_on(name)
        ]

    def level(self, name: str) -> int:
        # A page asks this of every stat, and nearly all are just their score.
        plain = not self.effects and self.sheet[name].kind is not Kind.DIRECTED
        return self.sheet.score(name) if plain else self.aim(name).level

    def ways_to_roll(self, names: Iterable[str]) -> list[str]:
        """Those of these stats that are on the sheet, and the directed traits that bend them."""
        held = [name for name in names if name in self.sheet]
        return held + [each.name for each in self.sheet.of_kind(Kind.DIRECTED) if each.base in held]


def named(name: str, amount: int) -> list[Modifier]:
    return [Modifier(name=name, amount=amount)] if amount else []


def style_of(campaign: Campaign, character: Character | None, viewer: Seat) -> Style:
    """A knight rolls in their player's style, whoever taps. Anyone else rolls in the campaign's."""
    if character is None or character.seat_id is None:
        return campaign.rules.style()
    if character.seat_id == viewer.pk:
        return campaign.rules.style(viewer.dice_style)
    return campaign.rules.style(_dice_style(character.seat_id)[0][0])


def percent(chance: Fraction) -> int:
    """Rounded, but never to a certainty that isn't one."""
    rounded = int(chance * 100 + Fraction(1, 2))
    return rounded if chance in (0, 1) else min(max(rounded, 1), 99)


@lru_cache(maxsize=32)
def chances(style: Style) -> tuple[int, ...]:
    """By level, the percent chance of a success or better."""
    return tuple(percent(style.chance(level)) for level in range(TOP_LEVEL + 1))


def chance_at(table: Sequence[int], level: int) -> int:
    return table[min(max(level, 0), TOP_LEVEL)]


@prepared
def _effects(character: int) -> QuerySet[Effect]:
    return Effect.objects.filter(character=character, present=True).order_by("pk")


@prepared
def _dice_style(seat: int) -> QuerySet[Seat, tuple[str]]:
    return Seat.objects.filter(pk=seat).values_list("dice_style")
