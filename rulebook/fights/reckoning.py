"""The account of a round, kept as it is played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Protocol

from rulebook.dice import Dice
from rulebook.fights.combatants import Combatant
from rulebook.outcomes import Result
from rulebook.words import figure

Modifiers = tuple[tuple[str, int], ...]


class Harm(StrEnum):
    NONE = "none"
    WOUND = "wound"
    MAJOR_WOUND = "major wound"
    STAT_LOSS = "stat loss"
    DOWN = "down"
    OUT = "out"
    DYING = "dying"
    DROPPED = "dropped"
    BROKEN = "broken"


@dataclass(frozen=True, kw_only=True)
class Consequence:
    who: int
    says: str
    """What anyone watching can tell."""
    working: str = ""
    """The arithmetic. It and `points` hold the private figures of `who`, and of nobody else."""
    harm: Harm = Harm.NONE
    points: int = 0
    blow: str = ""
    """Names the blow that this came of."""
    detail: str = ""
    """A wound's cause, the care that a major wound needs, or the attribute that loses points."""

    @property
    def key(self) -> str:
        return f"{self.harm}:{self.who}:{self.blow}"


@dataclass(frozen=True)
class Trial:
    """A roll against a stat or a derived value."""

    key: str
    who: int
    stat: str
    score: int
    modifiers: Modifiers = ()


class Rolls(Protocol):
    """Gives the same answer whenever a key is asked again, or None if it has yet to be rolled.

    So a round can be played afresh after chips have moved one outcome, and keep its other dice.
    """

    def test(self, trial: Trial) -> Result | None: ...
    def throw(self, key: str, who: int, dice: Dice) -> Sequence[int] | None: ...


@dataclass(frozen=True)
class Rulings:
    """A GM's changes, by the keys of consequences."""

    wounds: Mapping[str, int] = field(default_factory=dict)
    waived: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Awaited:
    who: int
    what: str


class Unrolled(Exception):
    def __init__(self, awaited: Awaited) -> None:
        self.awaited = awaited


@dataclass(frozen=True)
class Reckoning:
    consequences: tuple[Consequence, ...]
    awaited: Awaited | None = None
    """The roll at which the round stopped, if it isn't over."""

    def comes_to(self, told: Sequence[Consequence]) -> bool:
        """Whether it is over, and the same things befall, whatever the arithmetic."""
        ours, theirs = (
            [replace(each, working="") for each in side] for side in (self.consequences, told)
        )
        return not self.awaited and ours == theirs


class Tally:
    """A round in progress."""

    def __init__(self, rolls: Rolls, rulings: Rulings) -> None:
        self.rolls, self.rulings = rolls, rulings
        self.told: list[Consequence] = []
        self._taken: Counter[int] = Counter()

    def test(self, trial: Trial, purpose: str = "") -> Result:
        if (result := self.rolls.test(trial)) is None:
            raise Unrolled(Awaited(trial.who, f"{trial.stat} {purpose}".strip()))
        return result

    def throw(
        self, key: str, who: Combatant, dice: Dice, what: str, *, signed: bool = False
    ) -> tuple[int, str]:
        """The total, never below 0 unless `signed`, and its working."""
        if (faces := self.rolls.throw(f"{what}:{who.place}:{key}", who.place, dice)) is None:
            raise Unrolled(Awaited(who.place, f"{dice} for {what}"))
        total = dice.total(faces) if signed else max(dice.total(faces), 0)
        terms = " + ".join(map(str, faces))
        if dice.bonus:
            terms += f" {'+' if dice.bonus > 0 else '−'} {abs(dice.bonus)}"
        return total, f"{dice}: {terms}" + (f" = {total}" if terms != str(total) else "")

    def say(self, who: Combatant, says: str, working: str = "") -> None:
        self.told.append(Consequence(who=who.place, says=says, working=working))

    def suffer(
        self,
        who: Combatant,
        harm: Harm,
        says: str,
        working: str = "",
        blow: str = "",
        detail: str = "",
        points: int = 0,
    ) -> bool:
        """Whether it happens: the GM may have waived it."""
        consequence = Consequence(
            who=who.place,
            says=f"{who.name} {says}",
            working=working,
            harm=harm,
            points=points,
            blow=blow,
            detail=detail,
        )
        if consequence.key in self.rulings.waived:
            return False
        self.told.append(consequence)
        return True

    def wound(self, who: Combatant, blow: str, cause: str, points: int, working: str) -> int:
        """The points that are really taken: the GM may have changed them."""
        ruled = self.rulings.wounds.get(wound_key(who.place, blow), points)
        if ruled != points:
            working = (
                f"{working}, which the GM makes {ruled}" if working else f"The GM gives {ruled}"
            )
        self._taken[who.place] += ruled
        if ruled:
            working += (
                f", leaving {figure(self.left(who))} of {who.figure('Hit points')} hit points"
            )
        says = f"{who.name} {'is wounded' if ruled else 'takes no wound'}"
        self.told.append(
            Consequence(
                who=who.place,
                says=says,
                working=working,
                harm=Harm.WOUND,
                points=ruled,
                blow=blow,
                detail=cause,
            )
        )
        return ruled

    def left(self, who: Combatant) -> int:
        return who.figure("Hit points") - who.hurt - self._taken[who.place]

    def has(self, who: Combatant, *harms: Harm) -> bool:
        return any(each.who == who.place and each.harm in harms for each in self.told)


def wound_key(who: int, blow: str) -> str:
    return Consequence(who=who, says="", harm=Harm.WOUND, blow=blow).key
