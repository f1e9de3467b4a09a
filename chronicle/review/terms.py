"""What an entry can be found by. The index and the filters both spell their terms here."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from campaign.fact import Fact
from campaign.journal.threads import Line
from rolls.facts.calls import Called
from rolls.facts.rolls import Judged, Noted, Rolled, Spent
from rolls.facts.table import Invoked, PassiveRolled, Reacted, Thrown
from winter.facts import WinterClosed

LONGEST_WORD = 40
WHOLE_CAMPAIGN = "campaign"
_ACCENTS = re.compile(r"[\u0300-\u036f]")


class Topic(StrEnum):
    ROLL = "roll"
    CHECK = "check"
    CHIP = "chip"
    GLORY = "glory"
    SCORE = "score"
    NOTE = "note"


class Subject(NamedTuple):
    """One thing that an entry concerns, kept whole so that Elen's Sword is never Cadoc's."""

    character: int | None = None
    topic: str = ""
    stat: str = ""

    @property
    def term(self) -> str:
        return f"of:{self.character or ''}:{self.topic}:{self.stat.casefold()}"


def scope_term(year: int | None = None, adventure: int | None = None) -> str:
    if adventure:
        return f"adventure:{adventure}"
    return f"year:{year}" if year else WHOLE_CAMPAIGN


def scopes_of(line: Line) -> set[str]:
    root = line.root.entry
    return {scope_term(), scope_term(root.year), scope_term(adventure=root.adventure_id)}


def outcome_term(outcome: str) -> str:
    return f"outcome:{outcome}"


def word_term(word: str) -> str:
    return f"word:{word}"


def words_in(text: str) -> list[str]:
    """Without case or accents, so that "isolde" finds "Isôlde"."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return [word[:LONGEST_WORD] for word in re.findall(r"\w+", plain)]


def text_of(fact: Fact) -> str:
    """An entry in one line, with whatever a person wrote in it."""
    match fact:
        case Called(stakes=more) | Invoked(motive=more) | Thrown(purpose=more) if more:
            return f"{fact.headline()}: {more}"
        case PassiveRolled(knights=knights):
            results = (f"{each.who} {'passes' if each.passes else 'misses'}" for each in knights)
            return f"{fact.headline()}: {', '.join(results)}"
        case WinterClosed(reports=reports) if any(each.news for each in reports):
            return f"{fact.headline()}: {'; '.join(news for each in reports for news in each.news)}"
    return fact.headline()


def thread_terms(
    lines: Iterable[tuple[int, Line, Fact]], changed: dict[int, list[Subject]]
) -> Iterator[tuple[int, set[str]]]:
    """The terms of each entry of whole threads, which are given in order.

    A roll, its spend and its notes tell one story, so each has the terms of those before it. Two
    answers to one request share only the request's words: Elen's fumble is not Cadoc's.
    """
    stories: dict[Line, set[str]] = {}
    for number, line, fact in lines:
        start = _story_of(line)
        if start not in stories:
            asked = stories.get(_story_of(start.parent), ()) if start.parent else ()
            stories[start] = scopes_of(line) | {t for t in asked if t.startswith(word_term(""))}
        terms = stories[start]
        rolled = start.fact.stat if isinstance(start.fact, Rolled | Invoked) else ""
        for subject in (*_subjects(fact, line.entry.about), *changed.get(number, ())):
            terms |= _ways_to_ask_for(subject._replace(stat=subject.stat or rolled))
        if isinstance(fact, Judged):
            terms.add(outcome_term(fact.outcome))
        terms.update(map(word_term, words_in(text_of(fact))))
        yield number, set(terms)


def _story_of(line: Line) -> Line:
    while line.parent and not isinstance(line.fact, Rolled):
        line = line.parent
    return line


def _subjects(fact: Fact, about: int | None) -> list[Subject]:
    match fact:
        case Rolled() | Thrown() | Reacted():
            return [Subject(about, Topic.ROLL)]
        case PassiveRolled(stat=stat):
            return [Subject(about, Topic.ROLL, stat)]
        case Spent(passion=passion):
            return [Subject(about, Topic.CHIP, passion)]
        case Noted():
            return [Subject(about, Topic.NOTE)]
        case Called(asked=asked):
            return [Subject(each.character, "", stat) for each in asked for stat in each.stats]
    return [Subject(about)]


@lru_cache(maxsize=4096)
def _ways_to_ask_for(subject: Subject) -> frozenset[str]:
    """Each part named or left open, so that any filter on these three reads a single term."""
    parts = product((subject.character, None), (subject.topic, ""), (subject.stat, ""))
    return frozenset(Subject(*each).term for each in parts if any(each))
