"""A campaign's figures as the page lists them: in groups, and under headings within each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rulebook.house_rules.amending import Amended, Clause, OpenList, Place
from rulebook.house_rules.sorts import Tabled
from rulebook.rules import Preset


@dataclass(frozen=True)
class Line:
    clause: Clause

    @property
    def id(self) -> str:
        return f"rule-{self.clause.place.key.encode().hex()}"

    @property
    def label(self) -> str:
        titles = self.clause.place.titles
        return ": ".join(titles[2:] or titles[-1:])

    @property
    def rows(self) -> list[tuple[str, str]]:
        sort = self.clause.sort
        return sort.lines(self.clause.value) if isinstance(sort, Tabled) else []

    @property
    def now(self) -> str:
        value = self.clause.value
        return str(value.dice) if self.rows else self.clause.words(value)

    @property
    def by_the_book(self) -> str:
        return self.clause.words(self.clause.by_the_book, unlike=self.clause.value)

    def mentions(self, words: Iterable[str]) -> bool:
        clause = self.clause
        text = f"{clause.place} {clause.words(clause.value)}".casefold()
        return all(word in text for word in words)


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[Line]
    lists: list[OpenList]


@dataclass(frozen=True)
class Group:
    title: str
    sections: list[Section]

    @property
    def changed(self) -> int:
        return sum(line.clause.differs for section in self.sections for line in section.lines)


@lru_cache(maxsize=32)
def listing(
    campaign: int, figures: Amended[Preset], find: str, *, only_changed: bool, editable: bool
) -> SafeString:
    """Kept once drawn, since it has hundreds of lines and every entry in the log refreshes it."""
    words = find.casefold().split()
    lines = [
        line
        for line in map(Line, figures.clauses.values())
        if line.mentions(words) and (line.clause.differs or not only_changed)
    ]
    lists = list(figures.lists.values()) if editable else []
    context = {
        "campaign": campaign,
        "groups": list(_groups(lines, lists)),
        "editable": editable,
        "unfolded": bool(words) or only_changed,
    }
    return render_to_string("campaign/figures.html", context)


def _groups(lines: list[Line], lists: list[OpenList]) -> Iterator[Group]:
    for title, within in groupby(lines, lambda line: line.clause.place.titles[0]):
        # Figures with no heading go first, or they would seem to be under the one before.
        by_heading: dict[str, list[Line]] = {"": []}
        for line in within:
            by_heading.setdefault(_heading(line.clause.place), []).append(line)
        sections = [
            Section(heading, held, [each for each in lists if _under(each) == (title, heading)])
            for heading, held in by_heading.items()
            if held
        ]
        yield Group(title, sections)


def _heading(place: Place) -> str:
    return place.titles[1] if len(place.titles) > 2 else ""


def _under(listed: OpenList) -> tuple[str, ...]:
    """The group and the heading of a list's rows."""
    return (*listed.place.titles, "")[:2]
