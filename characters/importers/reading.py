"""What a reader understood of one person's sheet."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulebook.sheet import PAIR_TOTAL, Kind, Sheet, Stat


class Claim(NamedTuple):
    """A score as the sheet gives it. For a trait, `side` is either name of the pair."""

    side: str
    score: int

    def __str__(self) -> str:
        return f"{self.side} {self.score}"


class Found(NamedTuple):
    """A stat, whose own value means nothing, and each different score that it was given."""

    stat: Stat
    claims: tuple[Claim, ...]

    @property
    def is_disputed(self) -> bool:
        return len(self.claims) > 1

    def with_claim(self, new: Claim) -> "Found":
        if any(_implies(old, new) for old in self.claims):
            return self
        return self._replace(claims=(*(old for old in self.claims if not _implies(new, old)), new))

    def scores(self) -> dict[str, int]:
        """By the first claim, with both sides of a pair."""
        sheet = Sheet([self.stat._replace(base="")]).with_score(*self.claims[0])
        return {name: sheet.score(name) for name in self.stat.names}


def _implies(one: Claim, other: Claim) -> bool:
    if one.side == other.side:
        return one.score == other.score
    return other.score == max(PAIR_TOTAL - one.score, 0)


@dataclass
class Reading:
    name: str = ""
    glory: int | None = None
    age: int | None = None
    found: list[Found] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    """Homeland and the like, by a character's field."""
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    whole_in: str = ""
    """The rules that it was written out under, if the sheet says that it leaves nothing out."""

    def to_json(self) -> dict[str, Any]:
        """A disputed stat has no score yet, so it is listed with what wasn't read."""
        disputes = [" or ".join(map(str, each.claims)) for each in self.found if each.is_disputed]
        extras = {
            "directed": self._scores(Kind.DIRECTED),
            "age": self.age,
            "details": self.details,
            "notes": self.notes,
        }
        return {
            "name": self.name or None,
            "glory": self.glory,
            "attributes": self._scores(Kind.ATTRIBUTE),
            "traits": self._scores(Kind.TRAIT),
            "passions": self._scores(Kind.PASSION),
            "skills": self._scores(Kind.COMBAT, Kind.SKILL),
            "unread": [*self.unread, *(f"{dispute}?" for dispute in disputes)],
        } | {key: value for key, value in extras.items() if value}

    def _scores(self, *kinds: Kind) -> dict[str, int]:
        settled = (each for each in self.found if each.stat.kind in kinds and not each.is_disputed)
        return {name: score for each in settled for name, score in each.scores().items()}
