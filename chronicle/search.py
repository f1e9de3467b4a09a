"""One search of the people, the adventures and the chronicle's text. Every word must be found."""

from typing import NamedTuple

from django.db.models import Q

from campaign.access import audience_of
from campaign.models import Seat
from campaign.templatetags.table import address
from characters import roster
from chronicle.deeds import told_deeds
from chronicle.prose import without_links
from chronicle.reader import Reader

MOST = 12
"""Of each sort."""
_BEFORE, _LENGTH = 50, 180


class Hit(NamedTuple):
    title: str
    address: str
    excerpt: str = ""
    year: int | None = None
    secret: bool = False


class Found(NamedTuple):
    sort: str
    hits: list[Hit]
    more: bool


def search(seat: Seat, query: str) -> list[Found]:
    if not (words := query.split()):
        return []
    reader = Reader(seat.campaign, audience_of(seat))
    sorts = {
        "People": _people(seat, query),
        "Adventures": _adventures(reader, words),
        "In the chronicle": _additions(reader, words),
        "Stories of rolls": _stories(reader, words),
    }
    return [Found(sort, hits[:MOST], len(hits) > MOST) for sort, hits in sorts.items() if hits]


def _people(seat: Seat, query: str) -> list[Hit]:
    people = roster.search(seat, query).values_list("pk", "name", "description", "shown")
    return [
        Hit(name, address("sheet", seat.campaign_id, pk), _excerpt(said, query), secret=not shown)
        for pk, name, said, shown in people[: MOST + 1]
    ]


def _adventures(reader: Reader, words: list[str]) -> list[Hit]:
    adventures = reader.adventures.filter(*(Q(title__icontains=word) for word in words))
    return [
        Hit(title, address("adventure", reader.campaign.pk, pk), year=year)
        for pk, title, year in adventures.order_by("-pk").values_list("pk", "title", "year")[
            : MOST + 1
        ]
    ]


def _additions(reader: Reader, words: list[str]) -> list[Hit]:
    matches = (Q(title__icontains=word) | Q(text__icontains=word) for word in words)
    additions = reader.additions.filter(*matches, present=True).order_by("-year", "-pk")
    return [
        Hit(
            each.title or f"The chronicle of {each.year}",
            f"{address('annal', each.campaign_id, each.year)}#addition-{each.pk}",
            _excerpt(without_links(each.text).replace("*", ""), words[0]),
            each.year,
            each.is_secret,
        )
        for each in additions[: MOST + 1]
    ]


def _stories(reader: Reader, words: list[str]) -> list[Hit]:
    wanted, hits = [word.casefold() for word in words], []
    for deed in reversed(told_deeds(reader.campaign)):
        title, story = f"{deed.who}’s {deed.outcome} in {deed.stat}", " ".join(deed.stories)
        text = f"{title} {story}".casefold()
        if all(word in text for word in wanted):
            where = address("annal", reader.campaign.pk, deed.year)
            hits.append(Hit(title, where, _excerpt(story, words[0]), deed.year))
            if len(hits) > MOST:
                break
    return hits


def _excerpt(text: str, word: str) -> str:
    found = text.lower().find(word.lower())
    start = text.rfind(" ", 0, max(found - _BEFORE, 0)) + 1
    return (
        f"{'…' * (start > 0)}{text[start : start + _LENGTH]}{'…' * (start + _LENGTH < len(text))}"
    )
