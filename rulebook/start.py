"""What a knight starts with, before any choice is made."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from rulebook.dice import Dice, DiceSource, throw
from rulebook.house_rules import Figure
from rulebook.sheet import PAIR_TOTAL, Kind, Sheet, Stat

Scores = Mapping[str, int]

OPPOSITES = {
    "Chaste": "Lustful",
    "Energetic": "Lazy",
    "Forgiving": "Vengeful",
    "Generous": "Selfish",
    "Honest": "Deceitful",
    "Just": "Arbitrary",
    "Merciful": "Cruel",
    "Modest": "Proud",
    "Pious": "Worldly",
    "Spiritual": "Worldly",
    "Prudent": "Reckless",
    "Temperate": "Indulgent",
    "Trusting": "Suspicious",
    "Valorous": "Cowardly",
}


@dataclass(frozen=True, kw_only=True)
class Start:
    age: Annotated[int, Figure("Age", 10, 80)] = 21
    reputation: Annotated[int, Figure("Reputation", -10, 10)] = 0
    status: Annotated[int, Figure("Status", -10, 10)] = 0
    attributes: Annotated[
        Scores, Figure("Attributes", 1, 30, hint="For a knight made from a name alone.")
    ]
    traits: Annotated[Scores, Figure("Traits", most=PAIR_TOTAL)]
    passions: Annotated[Scores, Figure("Passions", most=30)]
    rolled_passions: Annotated[Mapping[str, Dice], Figure("Passions", most=30)] = field(
        default_factory=dict
    )
    combat: Annotated[Scores, Figure("Combat skills", most=30)] = field(default_factory=dict)
    skills: Annotated[Scores, Figure("Skills", most=30)] = field(default_factory=dict)

    def sheet(self, dice: DiceSource) -> Sheet:
        rolled = {name: throw(dice, each) for name, each in self.rolled_passions.items()}
        return Sheet([
            *stats(Kind.ATTRIBUTE, self.attributes),
            *(Stat(Kind.TRAIT, name, self.traits[name], OPPOSITES[name]) for name in self.traits),
            *stats(Kind.PASSION, {**self.passions, **rolled}),
            *self.skills_for(self.attributes),
        ])  # fmt: skip

    def skills_for(self, attributes: Scores) -> Iterator[Stat]:
        """A preset whose skills come from attributes adds those."""
        yield from stats(Kind.COMBAT, self.combat)
        yield from stats(Kind.SKILL, self.skills)


def stats(kind: Kind, scores: Scores) -> Iterator[Stat]:
    return (Stat(kind, name, score) for name, score in scores.items())
