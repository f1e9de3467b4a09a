"""A character's stats, and how their scores hang together."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple, Self

from rulebook.refusal import Refusal

PAIR_TOTAL = 20
FAMOUS = 16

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


class Kind(StrEnum):
    ATTRIBUTE = "attribute"
    TRAIT = "trait"
    DIRECTED = "directed"
    PASSION = "passion"
    COMBAT = "combat"
    SKILL = "skill"

    @property
    def heading(self) -> str:
        special = {Kind.DIRECTED: "Directed traits", Kind.COMBAT: "Combat skills"}
        return special.get(self, f"{self.capitalize()}s")

    @property
    def is_skill(self) -> bool:
        return self in (Kind.COMBAT, Kind.SKILL)

    @property
    def is_motive(self) -> bool:
        return self in (Kind.TRAIT, Kind.DIRECTED, Kind.PASSION)


class Stat(NamedTuple):
    kind: Kind
    name: str
    value: int
    """The score, except in three cases.

    A trait pair is this one number: the first side's score, which goes below 0 as the other side
    passes 20. A skill with a `base` is this far from that attribute. A directed trait is this
    modifier to its `base`.
    """
    opposite: str = ""
    base: str = ""
    id: int = 0
    """For whoever stores the sheet. The rules never read it."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.opposite) if self.opposite else (self.name,)


class Sheet:
    """Stats looked up by name, where each side of a pair has its own. Changes give a new sheet."""

    def __init__(self, stats: Iterable[Stat]) -> None:
        self.stats = tuple(stats)
        self._named = {stat.name: stat for stat in self.stats}
        self._named.update({stat.opposite: stat for stat in self.stats if stat.opposite})

    def __contains__(self, name: str) -> bool:
        return name in self._named

    def __getitem__(self, name: str) -> Stat:
        if name not in self._named:
            raise Refusal(f"This sheet has no stat called “{name}”.")
        return self._named[name]

    def of_kind(self, *kinds: Kind) -> list[Stat]:
        return [stat for stat in self.stats if stat.kind in kinds]

    def names(self, *kinds: Kind) -> Iterator[str]:
        for stat in self.of_kind(*kinds) if kinds else self.stats:
            yield from stat.names

    def score(self, name: str) -> int:
        stat = self[name]
        if name == stat.opposite:
            return max(PAIR_TOTAL - stat.value, 0)
        if stat.kind is Kind.DIRECTED:
            return stat.value
        return max(stat.value + self._base_score(stat), 0)

    def opposite(self, name: str) -> str:
        """The other side of a pair, or "" for any other stat."""
        stat = self[name]
        return stat.name if name == stat.opposite else stat.opposite

    def is_famous(self, name: str, famous: int = FAMOUS) -> bool:
        return self[name].kind in (Kind.TRAIT, Kind.PASSION) and self.score(name) >= famous

    def with_score(self, name: str, score: int) -> Self:
        stat = self[name]
        if score < 0 and stat.kind is not Kind.DIRECTED:
            raise Refusal(f"{name} can't go below 0.")
        if score == self.score(name):
            # Writing 0 over a 0 must not pull an opposite of 22 back to 20.
            return self
        value = PAIR_TOTAL - score if name == stat.opposite else score - self._base_score(stat)
        return self._with_values({stat.name: value})

    def with_scores(self, scores: Mapping[str, int]) -> Self:
        """Set several scores, so that each ends as given whatever it follows."""
        sheet = self
        for name in sorted(scores, key=lambda name: (bool(self[name].base), scores[name])):
            sheet = sheet.with_score(name, scores[name])
        for name, score in scores.items():
            if sheet.score(name) != score:
                raise Refusal(
                    f"{name} and {self.opposite(name)} total {PAIR_TOTAL} until one passes it. "
                    "Change one side, and the other follows."
                )
        return sheet

    def moved(self, steps: Mapping[str, int]) -> Self:
        """Raise or lower several stats at once. No score goes below 0."""
        values: dict[str, int] = {}
        for name, wanted in steps.items():
            stat = self[name]
            step = wanted if stat.kind is Kind.DIRECTED else max(wanted, -self.score(name))
            if not step:
                continue
            start = values.get(stat.name, self._visible_value(stat))
            values[stat.name] = start - step if name == stat.opposite else start + step
        return self._with_values(values)

    def _visible_value(self, stat: Stat) -> int:
        # A skill that its attribute has dragged below 0 shows 0, and +1 must make that 1.
        return max(stat.value, -self._base_score(stat)) if stat.kind.is_skill else stat.value

    def _base_score(self, stat: Stat) -> int:
        return self.score(stat.base) if stat.base and stat.kind.is_skill else 0

    def _with_values(self, values: Mapping[str, int]) -> Self:
        return type(self)(
            stat._replace(value=values[stat.name]) if stat.name in values else stat
            for stat in self.stats
        )
