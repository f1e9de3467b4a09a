"""What a knight starts with, before any choice is made."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from rulebook.derived import Formula
from rulebook.dice import Dice, DiceSource, throw
from rulebook.house_rules import Figure
from rulebook.refusal import Refusal
from rulebook.sheet import OPPOSITES, PAIR_TOTAL, Kind, Sheet, Stat

Scores = Mapping[str, int]

MOST_STATS = 120
"""So that a new sheet has room left for a knight's own."""


def _listed(title: str) -> Figure:
    return Figure(title, most=30, extensible=True, removable=True)


_COMBAT, _SKILLS = _listed("Combat skills"), _listed("Skills")


@dataclass(frozen=True, kw_only=True)
class Start(ABC):
    age: Annotated[int, Figure("Age", 10, 80)] = 21
    reputation: Annotated[int, Figure("Reputation", -10, 10)] = 0
    status: Annotated[int, Figure("Status", -10, 10)] = 0
    attributes: Annotated[
        Scores, Figure("Attributes", 1, 30, hint="For a knight made from a name alone.")
    ]
    traits: Annotated[Scores, Figure("Traits", most=PAIR_TOTAL)]
    passions: Annotated[Scores, _listed("Passions")]
    rolled_passions: Annotated[Mapping[str, Dice], _listed("Rolled passions")] = field(
        default_factory=dict
    )
    combat: Mapping[str, Any]
    skills: Mapping[str, Any]
    """Each preset has its own way to say where a skill starts."""

    def __post_init__(self) -> None:
        lists = (self.attributes, self.traits, self.passions, self.rolled_passions)
        names = [name for each in (*lists, self.combat, self.skills) for name in each]
        if len(names) > MOST_STATS:
            raise Refusal(f"A new knight has at most {MOST_STATS} stats.")
        taken = {OPPOSITES[name].casefold() for name in self.traits}
        for name in names:
            if name.casefold() in taken:
                raise Refusal(f"A new knight already has a stat called “{name}”.")
            taken.add(name.casefold())

    def sheet(self, dice: DiceSource) -> Sheet:
        rolled = {name: throw(dice, each) for name, each in self.rolled_passions.items()}
        return Sheet([
            *_stats(Kind.ATTRIBUTE, self.attributes),
            *(Stat(Kind.TRAIT, name, self.traits[name], OPPOSITES[name]) for name in self.traits),
            *_stats(Kind.PASSION, {**self.passions, **rolled}),
            *self.skills_for(self.attributes),
        ])  # fmt: skip

    def skills_for(self, attributes: Scores) -> Iterator[Stat]:
        for kind, listed in ((Kind.COMBAT, self.combat), (Kind.SKILL, self.skills)):
            yield from (self._skill(kind, name, each, attributes) for name, each in listed.items())

    @abstractmethod
    def _skill(self, kind: Kind, name: str, start: Any, attributes: Scores) -> Stat: ...


@dataclass(frozen=True, kw_only=True)
class FifthStart(Start):
    combat: Annotated[Scores, _COMBAT]
    skills: Annotated[Scores, _SKILLS]

    def _skill(self, kind: Kind, name: str, start: int, attributes: Scores) -> Stat:
        return Stat(kind, name, start)


@dataclass(frozen=True)
class Aptitude:
    """Where a 6th edition skill starts."""

    attribute: Annotated[
        Literal["DEX", "APP", "STR"] | None,
        Figure("From", hint="By that attribute’s formula, and the score is then added."),
    ] = None
    score: Annotated[int, Figure("Score", most=20)] = 0


@dataclass(frozen=True, kw_only=True)
class SixthStart(Start):
    combat: Annotated[Mapping[str, Aptitude], _COMBAT]
    skills: Annotated[Mapping[str, Aptitude], _SKILLS]
    formulas: Annotated[Mapping[str, Formula], Figure("Skills from an attribute")]

    def _skill(self, kind: Kind, name: str, start: Aptitude, attributes: Scores) -> Stat:
        source = start.attribute
        natural = self.formulas[source](attributes[source]) if source else 0
        return Stat(kind, name, natural + start.score)


@dataclass(frozen=True)
class Schooling:
    """How a GURPS Pendragon skill follows its attribute, and what it takes to train."""

    attribute: Annotated[Literal["ST", "DX", "IQ", "HT"], Figure("Follows")]
    default: Annotated[int, Figure("Default", -10, 10, hint="Its distance from the attribute.")]
    first_point: Annotated[int, Figure("First point adds", 1, 10)]
    chips: Annotated[int, Figure("Chips for each raise", most=10)] = 0


@dataclass(frozen=True, kw_only=True)
class GurpsStart(Start):
    combat: Annotated[Mapping[str, Schooling], _COMBAT]
    skills: Annotated[Mapping[str, Schooling], _SKILLS]

    def _skill(self, kind: Kind, name: str, start: Schooling, attributes: Scores) -> Stat:
        return Stat(kind, name, start.default, base=start.attribute)


def _stats(kind: Kind, scores: Scores) -> Iterator[Stat]:
    return (Stat(kind, name, score) for name, score in scores.items())
