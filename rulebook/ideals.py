"""Faiths and chivalry: what a knight must be to live up to them, and what that brings."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field

from rulebook.derived import divide
from rulebook.sheet import FAMOUS, Sheet
from rulebook.words import signed

CHIVALROUS_TRAITS = ("Energetic", "Generous", "Just", "Merciful", "Modest", "Valorous")


@dataclass(frozen=True, slots=True)
class Bonus:
    hit_points: int = 0
    damage_dice: int = 0
    damage: int = 0
    healing_rate: int = 0
    armour: int = 0

    def __add__(self, other: "Bonus") -> "Bonus":
        return Bonus(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        units = (" hit points", "d6 damage", " damage", " healing rate", " armour")
        amounts = zip(astuple(self), units, strict=True)
        return ", ".join(signed(amount) + unit for amount, unit in amounts if amount)

    def applied_to(self, derived: Mapping[str, int | str]) -> dict[str, int | str]:
        """Derived values with this bonus. Armour is worn and not derived, so it isn't here."""
        values = dict(derived)
        if self.hit_points:
            hit_points = int(values["Hit points"]) + self.hit_points
            values |= {"Hit points": hit_points, "Unconscious": divide(hit_points, 4)}
        if self.healing_rate:
            values["Healing rate"] = int(values["Healing rate"]) + self.healing_rate
        if self.damage_dice or self.damage:
            dice = int(str(values["Damage"]).removesuffix("d6")) + self.damage_dice
            values["Damage"] = f"{dice}d6{signed(self.damage) if self.damage else ''}"
        return values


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
    bonus: Bonus | None = None
    """None where the rules have no religious knights."""
    also: Mapping[str, int] = field(default_factory=dict)

    def progress(self, sheet: Sheet) -> Progress | None:
        if self.bonus is None:
            return None
        wanted = {**dict.fromkeys(self.virtues, FAMOUS), **self.also}
        return Progress("Religious", _needs(sheet, wanted), self.bonus)


@dataclass(frozen=True)
class Chivalry:
    total: int
    bonus: Bonus
    also: Mapping[str, int] = field(default_factory=dict)

    def progress(self, sheet: Sheet) -> Progress:
        score = sum(_score(sheet, trait) for trait in CHIVALROUS_TRAITS)
        traits = Need("Chivalrous traits", score, self.total)
        return Progress("Chivalrous", (traits, *_needs(sheet, self.also)), self.bonus)


@dataclass(frozen=True)
class Ideals:
    """A preset's ideals. A faith that it doesn't list has no virtues, so a GM can write any."""

    faiths: tuple[Faith, ...]
    chivalry: Chivalry | None = None

    def virtues(self, faith: str) -> tuple[str, ...]:
        return next((known.virtues for known in self.faiths if known.name == faith), ())

    def progress(self, sheet: Sheet, faith: str) -> tuple[Progress, ...]:
        ideals = (self.chivalry, *(known for known in self.faiths if known.name == faith))
        return tuple(filter(None, (ideal.progress(sheet) for ideal in ideals if ideal)))

    def bonus(self, sheet: Sheet, faith: str) -> Bonus:
        """All that the knight has earned."""
        return sum((each.bonus for each in self.progress(sheet, faith) if each.reached), Bonus())


def _needs(sheet: Sheet, wanted: Mapping[str, int]) -> tuple[Need, ...]:
    return tuple(Need(name, _score(sheet, name), score) for name, score in wanted.items())


def _score(sheet: Sheet, name: str) -> int:
    # No new knight has the Chivalry passion, and an NPC's short block lacks most traits.
    return sheet.score(name) if name in sheet else 0
