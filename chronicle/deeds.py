"""The memorable rolls: knights' criticals and fumbles, made openly and in earnest.

They are the same for every reader. Finding them reads many entries, so what is found is kept, and
only the threads that have grown since are read again.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.journal.threads import Line, lines_of
from campaign.models import Audience, Campaign, Entry
from campaign.prepared import prepared
from campaign.templatetags.table import address
from chronicle.events import Event, listed
from chronicle.reader import Link, Reader
from rolls.facts.rolls import Noted, Rolled, Spent
from rolls.threads import Roll
from rulebook.outcomes import Outcome

_THREADS_AT_ONCE = 500
_MOST_STATS_NAMED = 4
_MEMORABLE = Q(
    kind__in=[Rolled.kind, Spent.kind],
    data__outcome__in=[outcome.value for outcome in Outcome if outcome.memorable],
)


class Deed(NamedTuple):
    number: int
    year: int
    adventure: int | None
    knight: int | None
    who: str
    stat: str
    outcome: str
    bought: bool
    stories: tuple[str, ...]


def deeds_of(campaign: Campaign, year: int) -> list[Deed]:
    found = _kept_up(campaign, str(year), lambda: _memorable(campaign).filter(year=year))
    return [deed for deed in found if deed.year == year]


def told_deeds(campaign: Campaign) -> list[Deed]:
    """Those of every year that have a story."""

    def stories() -> QuerySet[Entry]:
        notes = campaign.entries.filter(kind=Noted.kind)
        return notes.filter(Exists(_memorable(campaign).filter(root=OuterRef("root"))))

    return [deed for deed in _kept_up(campaign, "told", stories) if deed.stories]


def tell(reader: Reader, deeds: list[Deed]) -> Iterator[Event]:
    """Each deed that has a story, and then the rest in a line for each knight."""
    untold = defaultdict(list)
    for deed in deeds:
        if deed.stories:
            yield told(reader, deed)
        else:
            untold[_doer(reader, deed)].append(deed)
    for who, theirs in untold.items():
        feats = [
            f"{verb} {stats}"
            for verb, outcome in (("excels at", Outcome.CRITICAL), ("fumbles", Outcome.FUMBLE))
            if (stats := _stats([deed.stat for deed in theirs if deed.outcome == outcome]))
        ]
        yield Event((who, f" {'; '.join(feats)}."))


def told(reader: Reader, deed: Deed) -> Event:
    roll = Link(f"{deed.outcome} in {deed.stat}", address("entry", reader.campaign.pk, deed.number))
    verb = " spends chips for a " if deed.bought else " rolls a "
    return Event((_doer(reader, deed), verb, roll, "."), deed.stories)


def _doer(reader: Reader, deed: Deed) -> str | Link:
    knight = reader.people.get(deed.knight or 0)
    return reader.link(knight) if knight else deed.who


def _stats(names: list[str]) -> str:
    counted = Counter(names).most_common()
    words = [name if times == 1 else f"{name} (×{times})" for name, times in counted]
    if len(words) > _MOST_STATS_NAMED + 1:
        words[_MOST_STATS_NAMED:] = [f"{len(words) - _MOST_STATS_NAMED} more"]
    return "".join(map(str, listed(words)))


def _memorable(campaign: Campaign) -> QuerySet[Entry]:
    return campaign.entries.filter(_MEMORABLE, audience=Audience.TABLE)


@prepared
def _news(campaign: int, after: int) -> QuerySet[Entry, tuple[int]]:
    """Whether anything since could be a deed, or bear on one. Most rolls are neither."""
    entries = Entry.objects.filter(campaign=campaign, number__gt=after)
    return entries.filter(_MEMORABLE | Q(parent__isnull=False)).values_list("pk")[:1]


def _kept_up(campaign: Campaign, name: str, among: Callable[[], QuerySet[Entry]]) -> list[Deed]:
    """The deeds in these entries' threads."""
    key = f"deeds:{campaign.pk}:{name}"
    seen, by_root = cache.get(key, (0, {}))
    if not seen or _news(campaign.pk, seen):
        grown = campaign.entries.filter(number__gt=seen).values("root")
        entries = among().filter(root__in=grown) if seen else among()
        roots = sorted(set(entries.values_list("root", flat=True)))
        for start in range(0, len(roots), _THREADS_AT_ONCE):
            lines = lines_of(campaign.pk, some := roots[start : start + _THREADS_AT_ONCE])
            by_root |= {root: tuple(_deeds_in(lines[root])) for root in some}
        cache.set(key, (campaign.last_entry, by_root))
    return sorted(deed for deeds in by_root.values() for deed in deeds)


def _deeds_in(root: Line) -> Iterator[Deed]:
    for roll in (Roll(line) for line in root.walk() if line.entry.kind == Rolled.kind):
        if roll.counts and roll.fact.by_knight and roll.final.outcome.memorable:
            entry, lines = roll.line.entry, filter(None, (roll.line, roll.spend))
            notes = (note.fact_as(Noted) for line in lines for note in line.following(Noted))
            yield Deed(
                entry.number,
                entry.year,
                entry.adventure_id,
                entry.about,
                roll.fact.who,
                roll.fact.stat,
                roll.final.outcome.value,
                roll.spend is not None,
                tuple(note.text for note in notes),
            )
