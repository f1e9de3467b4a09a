"""A part of the log, as an address names it, and the threads that are in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import and_
from urllib.parse import urlencode

from django.db.models import QuerySet

from campaign.access import audience_of, visible_entries
from campaign.journal import cards
from campaign.journal.cards import Log, Stamp
from campaign.models import Adventure, Entry, Seat
from campaign.queries import log_of
from characters.models import Character
from chronicle.review.index import catch_up
from chronicle.review.postings import Numbers, having
from chronicle.review.terms import Subject, outcome_term, scope_term, word_term, words_in

SHORTEST_PREFIX = 3
"""A word this long also finds those that start with it, so that "Saxon" finds "Saxons"."""
AT_A_TIME = 48


@dataclass(frozen=True)
class Filter:
    year: int | None = None
    adventure: Adventure | None = None
    knight: Character | None = None
    stat: str = ""
    outcome: str = ""
    kind: str = ""
    words: str = ""

    @property
    def narrows(self) -> bool:
        """Whether it asks for less than all of its adventure, year or campaign."""
        return bool(self.knight or self.stat or self.outcome or self.kind or self.words)

    @property
    def place(self) -> dict[str, int]:
        if self.adventure:
            return {"adventure": self.adventure.pk}
        return {"year": self.year} if self.year else {}

    @property
    def scope(self) -> str:
        return scope_term(**self.place)

    @property
    def place_query(self) -> str:
        return urlencode(self.place)

    @property
    def narrowing_query(self) -> str:
        asked = {
            "knight": self.knight and self.knight.pk,
            "stat": self.stat,
            "outcome": self.outcome,
            "kind": self.kind,
            "words": self.words,
        }
        return urlencode({name: value for name, value in asked.items() if value})

    @property
    def query(self) -> str:
        return "&".join(filter(None, [self.place_query, self.narrowing_query]))


def page_of(seat: Seat, wanted: Filter, before: int | None) -> Log:
    if not wanted.narrows:
        return log_of(seat, before, **wanted.place)
    campaign, found = seat.campaign, _matches(seat, wanted)
    numbers = found.down_from(before or campaign.last_entry + 1)
    threads = list(islice(_threads(seat, found, numbers), cards.PAGE + 1))
    shown = threads[: cards.PAGE]
    stamps = sorted((stamp for _, stamp in shown), reverse=True)
    older_than = shown[-1][0] if len(threads) > cards.PAGE else None
    return Log(cards.cards(campaign.pk, audience_of(seat), stamps), older_than)


def roots_of(seat: Seat, wanted: Filter) -> Iterator[int]:
    """Every thread that matches, oldest first."""
    found = _matches(seat, wanted)
    return (root for _, (root, _) in _threads(seat, found, found))


def _matches(seat: Seat, wanted: Filter) -> Numbers:
    catch_up(seat.campaign)
    campaign, audience = seat.campaign_id, audience_of(seat)
    subject = Subject(wanted.knight.pk if wanted.knight else None, wanted.kind, wanted.stat)
    words = set(words_in(wanted.words))
    terms = [subject.term] if any(subject) else []
    if wanted.outcome:
        terms.append(outcome_term(wanted.outcome))
    if wanted.place or not (terms or words):
        terms.append(wanted.scope)
    found = [having(campaign, audience, term) for term in terms]
    found += [
        having(campaign, audience, word_term(word), as_prefix=len(word) >= SHORTEST_PREFIX)
        for word in words
    ]
    return reduce(and_, found)


def _threads(seat: Seat, found: Numbers, numbers: Iterable[int]) -> Iterator[tuple[int, Stamp]]:
    """Each thread at the first of its entries that matches, so that it is on one page only."""
    remaining = iter(numbers)
    while some := list(islice(remaining, AT_A_TIME)):
        threads = defaultdict(list)
        for root, number in _in_threads_with(seat, some):
            threads[root].append(number)
        firsts = {
            min(number for number in thread if number in found): (root, max(thread))
            for root, thread in threads.items()
        }
        yield from ((number, firsts[number]) for number in some if number in firsts)


def _in_threads_with(seat: Seat, numbers: list[int]) -> QuerySet[Entry, tuple[int, int]]:
    # Naming the audience also keeps SQLite from scanning the one index that has the other columns.
    roots = visible_entries(seat).filter(number__in=numbers).values("root")
    return Entry.objects.filter(campaign=seat.campaign_id, root__in=roots).values_list(
        "root", "number"
    )
