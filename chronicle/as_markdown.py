"""The whole chronicle as one Markdown file, a year at a time."""

import re
from collections.abc import Iterator

from chronicle.annals import Annal, all_annals
from chronicle.escaping import as_typed
from chronicle.events import Phrase
from chronicle.glory_chart import glory_chart
from chronicle.prose import without_links
from chronicle.reader import Link, Reader
from rulebook.words import figure

_SECRET = "**GMs only:** "
_TAG = re.compile(r"<(?!https?://[^\s<>]*>)")


def chronicle_as_markdown(reader: Reader) -> Iterator[str]:
    yield f"# The chronicle of {as_typed(reader.campaign.name)}\n"
    for annal in all_annals(reader):
        yield "".join(f"\n{block}\n" for block in _blocks(annal))
    if chart := glory_chart(reader):
        yield "\n## Glory\n\n| Knight | From | To | Glory |\n|---|---|---|--:|\n"
        for each in chart.curves:
            name, glory = as_typed(each.knight.text), figure(each.glory)
            yield f"| {name} | {each.first_year} | {each.last_year} | {glory} |\n"


def _blocks(annal: Annal) -> Iterator[str]:
    yield f"## {annal.year}"
    for addition in annal.additions:
        if addition.title:
            yield f"### {as_typed(addition.title)}"
        # Quoted, so that a heading or an open code fence ends where the addition does.
        lines = _TAG.sub("&lt;", without_links(addition.text)).splitlines()
        yield "\n".join(f"> {line}".rstrip() for line in lines)
        yield f"{_SECRET * addition.is_secret}Written by {as_typed(addition.seat.name)}."
    for chapter in annal.chapters:
        yield f"### {_words((chapter.title,))}"
        for event in chapter.events:
            stories = "".join(f" *{as_typed(story)}*" for story in event.stories)
            yield f"{_SECRET * event.secret}{_words(event.phrase)}{stories}"


def _words(phrase: Phrase) -> str:
    """Without links, since the file is for reading away from the server."""
    return as_typed("".join(part.text if isinstance(part, Link) else part for part in phrase))
