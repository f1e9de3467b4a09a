"""The log as CSV or JSON. It is read and sent a little at a time, so memory stays flat."""

import json
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import Any

from defusedcsv import csv

from campaign.journal.threads import Line, lines_of
from campaign.models import Entry, Seat
from characters.facts import Awarded
from chronicle.review.filters import Filter, roots_of
from chronicle.review.terms import text_of
from rolls.facts.rolls import Rolled, Spent
from rolls.facts.table import Reacted, Thrown

THREADS_AT_A_TIME = 200
COLUMNS = (
    *("number", "thread", "parent", "year", "adventure", "time", "author", "kind", "text"),
    *("who", "stat", "level", "faces", "outcome", "check", "chips", "glory"),
    *("typed", "practice", "undone", "secret"),
)

Record = dict[str, Any]


def records(seat: Seat, wanted: Filter) -> Iterator[list[Record]]:
    """Every entry of each thread that matches, in batches."""
    roots = roots_of(seat, wanted)
    titles = dict(seat.campaign.adventures.values_list("pk", "title"))
    while some := list(islice(roots, THREADS_AT_A_TIME)):
        lines = lines_of(seat.campaign_id, some)
        yield [
            _record(entry, line, titles.get(entry.adventure_id or 0))
            for root in some
            for line in lines[root].walk()
            for entry in (line.entry, line.undo)
            if entry
        ]


def as_csv(batches: Iterable[list[Record]]) -> Iterator[str]:
    # Without the byte order mark, Excel takes the file for the local code page.
    yield "\ufeff" + _csv_rows([COLUMNS])
    for batch in batches:
        yield _csv_rows([_cell(record[column]) for column in COLUMNS] for record in batch)


def as_json(batches: Iterable[list[Record]]) -> Iterator[str]:
    yield "["
    for nth, batch in enumerate(batches):
        lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in batch)
        yield f"{',' if nth else ''}\n{lines}"
    yield "\n]\n"


def _csv_rows(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return " ".join(map(str, value)) if isinstance(value, tuple) else value


def _record(entry: Entry, line: Line, adventure: str | None) -> Record:
    """Only what the entry's card tells its reader, and never the stored fact whole."""
    fact = entry.fact
    record: Record = dict.fromkeys(COLUMNS) | {
        "number": entry.number,
        "thread": entry.root,
        "parent": entry.parent,
        "year": entry.year,
        "adventure": adventure,
        "time": entry.created.isoformat(timespec="seconds"),
        "author": entry.author,
        "kind": entry.kind,
        "text": text_of(fact),
        "typed": False,
        "practice": False,
        "undone": entry is line.entry and not line.stands,
        "secret": entry.is_secret,
    }
    if isinstance(fact, Rolled | Thrown | Reacted):
        record |= {"who": fact.who, "faces": fact.faces, "typed": fact.typed}
    if isinstance(fact, Rolled | Spent):
        check = fact.earned and f"{fact.earned.stat}: {fact.earned.words}"
        record |= {"who": fact.who, "outcome": fact.outcome.value, "check": check}
    match fact:
        case Rolled():
            record |= {"stat": fact.stat, "level": fact.level, "practice": fact.practice}
        case Spent():
            record |= {"stat": fact.passion, "chips": -fact.chips}
        case Awarded():
            record |= {"who": ", ".join(fact.to), fact.tally: fact.amount}
    return record
