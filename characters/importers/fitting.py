"""Fitting what was read to a campaign's own stats."""

from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process, utils

from characters.importers import names
from characters.importers.reading import Claim, Found
from rulebook.refusal import Refusal
from rulebook.sheet import Kind, Sheet, Stat

_NEAR = 80
_COUSINS = [
    ("ST", "STR"), ("DX", "DEX"), ("HT", "CON"), ("Riding", "Horsemanship"), ("Knife", "Dagger"),
    ("Lance", "Charge"), ("Read", "Literacy"), ("Loyalty", "Homage"), ("Hafted", "Axe"),
    ("Savoir-Faire", "Courtesy"), ("Tactics", "Battle"), ("Thrown", "Javelin"),
]  # fmt: skip
"""What one set of rules has in place of another's, where the spelling gives no hint."""


class Score(NamedTuple):
    """A stat as the campaign will hold it, and the score that one of its names is to have."""

    stat: Stat
    claim: Claim


class Vocabulary:
    """A campaign's stats. `exact` is for a sheet that was written out under the same rules."""

    def __init__(self, own: Sheet, usual: Sheet, *, exact: bool) -> None:
        self.exact = exact
        self._own = own
        self._by_key = {
            self._key(name): (stat, name)
            for stat in (*usual.stats, *own.stats)
            for name in stat.names
        }

    def _key(self, name: str) -> str:
        return name if self.exact else names.key(name)

    def has(self, stat: Stat) -> bool:
        """Whether there is nothing to ask about it. A pair or a directed trait is never a slip."""
        if stat.kind is Kind.ATTRIBUTE:
            return self._held(stat) is not None
        return self.exact or stat.kind in (Kind.TRAIT, Kind.DIRECTED) or bool(self._held(stat))

    def place(self, found: Found, claim: Claim) -> Score:
        stat = found.stat
        held = self._held(stat)
        if held and (not self.exact or held.name in self._own):
            if self._key(claim.side) in map(self._key, held.names):
                return Score(held, claim._replace(side=self._by_key[self._key(claim.side)][1]))
            # Only the other side of this pair is known here.
            other = next(name for name in held.names if self._key(name) not in self._keys(stat))
            return Score(held, claim._replace(side=other))
        if stat.base and (base := self._by_key.get(self._key(stat.base))):
            name = stat.name.replace(stat.base, base[1], 1) if not stat.kind.is_skill else stat.name
            return Score(stat._replace(name=name, base=base[1]), claim._replace(side=name))
        return Score(stat._replace(base="") if stat.kind.is_skill else stat, claim)

    def matches_for(self, stat: Stat) -> dict[str, Stat]:
        """By name, the stats that an unknown one might be."""
        alike = (each for each, _ in self._by_key.values() if _same_family(each, stat))
        return {each.name: each for each in sorted(alike, key=lambda each: each.name)}

    def suggestion(self, stat: Stat) -> str:
        choices, stem = self.matches_for(stat), stat.name.partition(" (")[0]
        cousins = [each for pair in _COUSINS if stem in pair for each in pair]
        if near := next((each for each in (stem, *cousins) if each in choices), ""):
            return near
        # Hate (Picts) is no misspelling of Hate (Saxons).
        others = [each for each in choices if not each.startswith(f"{stem} (")]
        best = process.extractOne(
            stem, others, scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=_NEAR
        )
        return best[0] if best else ""

    def _keys(self, stat: Stat) -> list[str]:
        return [self._key(name) for name in stat.names]

    def _held(self, stat: Stat) -> Stat | None:
        held = (self._by_key[key][0] for key in self._keys(stat) if key in self._by_key)
        return next((each for each in held if _same_family(each, stat, loosely=True)), None)


def _same_family(one: Stat, other: Stat, *, loosely: bool = False) -> bool:
    """Loosely, a passion is one with the skills: with no heading, they look alike."""
    kinds = {Kind.COMBAT, Kind.SKILL, *([Kind.PASSION] if loosely else [])}
    return one.kind is other.kind or {one.kind, other.kind} <= kinds


def usual_scores(usual: Sheet) -> Sheet:
    """What may stand in for whatever a sheet leaves out. No passion does, and nor does a 0."""
    kept = (stat for stat in usual.stats if stat.kind is not Kind.PASSION)
    return Sheet(stat for stat in kept if usual.score(stat.name))


def laid_over(start: Sheet, scores: Iterable[Score], usual: Sheet) -> Sheet:
    """`start` with these scores, and with whichever of their stats it lacked."""
    stats, wanted = list(start.stats), dict[str, int]()
    owners = {name.casefold(): stat for stat in stats for name in stat.names}
    for stat, (side, score) in scores:
        holders = [owners.get(name.casefold()) for name in stat.names]
        if not any(holders):
            stats.append(stat)
            owners.update((name.casefold(), stat) for name in stat.names)
        elif any(not each or each.names != stat.names for each in holders):
            raise Refusal(f"Two different stats would be called {stat.name}. Leave one out.")
        if wanted.setdefault(side, score) != score:
            raise Refusal(f"{side} would be both {wanted[side]} and {score}. Leave one out.")
    for stat in tuple(stats):
        if stat.base and stat.base.casefold() not in owners:
            if stat.kind.is_skill or stat.base not in usual:
                raise Refusal(f"{stat.name} needs a score for {stat.base}.")
            stats.append(usual[stat.base])
            owners.update((name.casefold(), stats[-1]) for name in stats[-1].names)
    sheet = Sheet(stats)
    for stat in stats:
        base = sheet[stat.base].kind if stat.base else None
        if base not in (None, Kind.ATTRIBUTE if stat.kind.is_skill else Kind.TRAIT):
            raise Refusal(f"{stat.name} can't follow {stat.base}.")
    return sheet.with_scores(wanted)
