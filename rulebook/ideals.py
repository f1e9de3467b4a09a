"""Faiths and chivalry: what a knight must be to live up to them, and what that brings."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from typing import Annotated

from rulebook.house_rules import Figure
from rulebook.sheet import FAMOUS, Sheet
from rulebook.words import signed

CHIVALROUS_TRAITS = ("Energetic", "Generous", "Just", "Merciful", "Modest", "Valorous")


@dataclass(frozen=True, slots=True)
class Bonus:
    hit_points: Annotated[int, Figure("Hit points", most=50)] = 0
    damage_dice: Annotated[int, Figure("Damage dice", most=10)] = 0
    damage: Annotated[int, Figure("Damage", most=50)] = 0
    healing_rate: Annotated[int, Figure("Healing rate", most=50)] = 0
    armour: Annotated[int, Figure("Armour", most=50)] = 0

    def __add__(self, other: "Bonus") -> "Bonus":
        return Bonus(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        units = (" hit points", "d6 damage", " damage", " healing rate", " armour")
        amounts = zip(astuple(self), units, strict=True)
        return ", ".join(signed(amount) + unit for amount, unit in amounts if amount)


@dataclass(frozen=True, slots=True)
class Need:
    name: str
    score: int
    wanted: int

    @property
    def short(self) -> int:
        return max(self.wanted - self.score, 0)


@dataclass(frozen=True, slots=True)
class Progress:
    title: str
    needs: tuple[Need, ...]
    bonus: Bonus

    @property
    def short(self) -> int:
        """The points still to gain, over all the needs."""
        return sum(need.short for need in self.needs)

    @property
    def reached(self) -> bool:
        return not self.short


@dataclass(frozen=True)
class Faith:
    name: str
    virtues: tuple[str, ...]
    bonus: Annotated[Bonus | None, Figure("Bonus", together=True)] = None
    """None where the rules have no religious knights."""
    also: Annotated[Mapping[str, int], Figure("Also needs", most=40)] = field(default_factory=dict)

    def progress(self, sheet: Sheet, famous: int) -> Progress | None:
        if self.bonus is None:
            return None
        wanted = {**dict.fromkeys(self.virtues, famous), **self.also}
        return Progress("Religious", _needs(sheet, wanted), self.bonus)


@dataclass(frozen=True)
class Chivalry:
    total: Annotated[int, Figure("Total of the six traits", 1, 200)]
    bonus: Annotated[Bonus, Figure("Bonus", together=True)]
    also: Annotated[Mapping[str, int], Figure("Also needs", most=40)] = field(default_factory=dict)

    def progress(self, sheet: Sheet) -> Progress:
        score = sum(_score(sheet, trait) for trait in CHIVALROUS_TRAITS)
        traits = Need("Chivalrous traits", score, self.total)
        return Progress("Chivalrous", (traits, *_needs(sheet, self.also)), self.bonus)


@dataclass(frozen=True)
class Ideals:
    """A preset's ideals. A faith that it doesn't list has no virtues, so a GM can write any."""

    faiths: Annotated[tuple[Faith, ...], Figure("Faiths")]
    chivalry: Annotated[Chivalry | None, Figure("Chivalry")] = None
    famous: Annotated[
        int, Figure("Famous from", 11, 30, hint="For traits and passions, and a faith's virtues.")
    ] = FAMOUS

    def virtues(self, faith: str) -> tuple[str, ...]:
        return next((known.virtues for known in self.faiths if known.name == faith), ())

    def progress(self, sheet: Sheet, faith: str) -> tuple[Progress, ...]:
        chivalrous = self.chivalry.progress(sheet) if self.chivalry else None
        religious = (
            each.progress(sheet, self.famous) for each in self.faiths if each.name == faith
        )
        return tuple(filter(None, (chivalrous, *religious)))

    def bonus(self, sheet: Sheet, faith: str) -> Bonus:
        """All that the knight has earned."""
        return sum((each.bonus for each in self.progress(sheet, faith) if each.reached), Bonus())


def _needs(sheet: Sheet, wanted: Mapping[str, int]) -> tuple[Need, ...]:
    return tuple(Need(name, _score(sheet, name), score) for name, score in wanted.items())


def _score(sheet: Sheet, name: str) -> int:
    # No new knight has the Chivalry passion, and an NPC's short block lacks most traits.
    return sheet.score(name) if name in sheet else 0
