"""Faiths and chivalry: what a knight must be to live up to them, and what that brings."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, fields
from typing import Annotated

from rulebook.house_rules import Figure
from rulebook.refusal import Refusal
from rulebook.sheet import FAMOUS, OPPOSITES, Sheet
from rulebook.words import signed

_ALSO = Figure("Also needs", 1, 40, among="stat", may_be_empty=True)
_FAITHS = Figure("Faiths", extensible=True, removable=True)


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
    def reward(self) -> str:
        """Empty for a GM's own faith that has no bonus."""
        return str(self.bonus)

    @property
    def reached(self) -> bool:
        return not self.short


@dataclass(frozen=True)
class Faith:
    virtues: Annotated[tuple[str, ...], Figure("Virtues", among="trait")]

    def __post_init__(self) -> None:
        for name in self.virtues:
            if OPPOSITES.get(name) in self.virtues:
                raise Refusal(f"{name} and {OPPOSITES[name]} are opposites, so choose one.")


@dataclass(frozen=True)
class Creed(Bonus, Faith):
    """A faith with its bonus, in one record so that a GM can add one in one go."""

    also: Annotated[Mapping[str, int], _ALSO] = field(default_factory=dict)

    def progress(self, sheet: Sheet, least: int) -> Progress:
        wanted = {**dict.fromkeys(self.virtues, least), **self.also}
        bonus = Bonus(*(getattr(self, each.name) for each in fields(Bonus)))
        return Progress("Religious", _needs(sheet, wanted), bonus)


@dataclass(frozen=True)
class Chivalry:
    traits: Annotated[tuple[str, ...], Figure("Chivalrous traits", among="trait")]
    total: Annotated[int, Figure("Total of those traits", 1, 400)]
    bonus: Annotated[Bonus, Figure("Bonus", together=True)]
    also: Annotated[Mapping[str, int], _ALSO] = field(default_factory=dict)

    def progress(self, sheet: Sheet) -> Progress:
        score = sum(_score(sheet, trait) for trait in self.traits)
        traits = Need("Chivalrous traits", score, self.total)
        return Progress("Chivalrous", (traits, *_needs(sheet, self.also)), self.bonus)


@dataclass(frozen=True, kw_only=True)
class Ideals:
    """A preset's ideals. A faith that it doesn't list has no virtues, so a GM can write any."""

    faiths: Annotated[Mapping[str, Faith], _FAITHS]
    famous: Annotated[int, Figure("Famous from", 11, 30, hint="For traits and passions.")] = FAMOUS

    def __post_init__(self) -> None:
        if not self.faiths:
            raise Refusal("A new knight needs at least one faith to choose from.")

    def virtues(self, faith: str) -> tuple[str, ...]:
        return self.faiths[faith].virtues if faith in self.faiths else ()

    def progress(self, sheet: Sheet, faith: str) -> tuple[Progress, ...]:
        return ()

    def bonus(self, sheet: Sheet, faith: str) -> Bonus:
        """All that the knight has earned."""
        return sum((each.bonus for each in self.progress(sheet, faith) if each.reached), Bonus())


@dataclass(frozen=True, kw_only=True)
class RewardedIdeals(Ideals):
    """Where a knight can be religious or chivalrous, and gains by it."""

    faiths: Annotated[Mapping[str, Creed], _FAITHS]
    virtuous: Annotated[int, Figure("A religious knight has each virtue at", 1, 30)] = 16
    chivalry: Annotated[Chivalry, Figure("Chivalry")]

    def progress(self, sheet: Sheet, faith: str) -> tuple[Progress, ...]:
        chivalrous = self.chivalry.progress(sheet)
        if faith not in self.faiths:
            return (chivalrous,)
        return chivalrous, self.faiths[faith].progress(sheet, self.virtuous)


def _needs(sheet: Sheet, wanted: Mapping[str, int]) -> tuple[Need, ...]:
    return tuple(Need(name, _score(sheet, name), score) for name, score in wanted.items())


def _score(sheet: Sheet, name: str) -> int:
    # No new knight has the Chivalry passion, and an NPC's short block lacks most traits.
    return sheet.score(name) if name in sheet else 0
