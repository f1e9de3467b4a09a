"""A sheet as free text: its name, its headings, and the sections that are someone else's."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from campaign import limits
from characters.importers import names
from characters.importers.items import Item, items_in
from characters.importers.reading import Reading
from characters.importers.scores import Scores
from characters.importers.tokens import Line
from rulebook.sheet import Kind

_HEADING = re.compile(r",*(?P<words>W{1,3})B?(?:[:,-]+|$)")
_LABEL = re.compile(r",*(?P<label>W{1,2})(?::,?|[,-])(?P<value>[^,]+)")
_RULE = re.compile(r"[\s|:+]*+[=*_~–—-][\s|:+=*_~–—-]*")
_CELL_BREAKS = (r"\|", r"\t", ";", r",(?!\d{3}\b)", "·", r"\s{2,}", r"\s+")


class Until(Enum):
    """Where a squire's or a horse's section ends."""

    BLANK = auto()
    HEADING = auto()
    END = auto()


def read_text(text: str) -> Reading | None:
    lines = [line for line in text.splitlines() if not _RULE.fullmatch(line)]
    if not re.search(r"\S[^\S\n]*\n[^\S\n]*\S", "\n".join(lines)):
        # Where every line is followed by a blank one, blanks don't end a list.
        lines = [line for line in lines if line.strip()]
    return read_lines(_with_scores_beside_names(lines))


def read_lines(lines: Iterable[str]) -> Reading | None:
    """None, unless at least one stat is one that the game knows."""
    reader = _Reader()
    for line in lines:
        reader.read(re.sub(r"[^\S\t]", " ", unicodedata.normalize("NFC", line)))
    return reader.reading if reader.scores.knows_any else None


def _with_scores_beside_names(lines: list[str]) -> Iterator[str]:
    """A row of names over a row of scores becomes a line for each name."""
    waiting = lines[::-1]
    while waiting:
        line = waiting.pop()
        if waiting and (columns := _columns(line, waiting[-1])):
            waiting.pop()
            yield from (f"{name}: {score}" for name, score in columns)
        else:
            yield line


def _columns(above: str, below: str) -> list[tuple[str, str]]:
    if re.search(r"\d", above) or not re.search(r"\d", below):
        return []
    for between in _CELL_BREAKS:
        top, bottom = (re.split(between, line.strip(" ")) for line in (above, below))
        scores = [Line.of(cell).shape[:1] in "NSPX" for cell in bottom if re.search(r"\w", cell)]
        if len(top) != len(bottom) or 2 * sum(scores) <= len(scores):
            continue
        if len(top) == 1 and Line.of(below).shape not in ("N", "N/N"):
            continue
        if any(names.is_scored(Line.of(cell).name) for cell in top):
            return list(zip(top, bottom, strict=True))
    return []


class _Reader:
    def __init__(self) -> None:
        self.reading = Reading()
        self.scores = Scores(self.reading)
        self._opening = True
        self._name_is_labelled = False
        self._list_has_begun = False
        self._aside: Until | None = None
        self._aside_depth = 0

    def read(self, text: str) -> None:
        line = Line.of(text)
        depth = len(text.lstrip()) - len(text.lstrip().lstrip("#"))
        if not line.trimmed():
            self._end_paragraph()
        elif self._is_anothers(line, depth):
            self.scores.leave(line)
        elif line := self._after_labels(self._after_heading(line, depth)):
            self.scores.take(list(items_in(self._after_name(line))))
            self._list_has_begun = True
            self._opening &= not self.reading.found

    def _end_paragraph(self) -> None:
        if self._aside is Until.BLANK:
            self._aside = None
        if self._list_has_begun:
            self.scores.heading = None

    def _is_anothers(self, line: Line, depth: int) -> bool:
        if self._aside is Until.END:
            return True
        first, rest = line.trimmed()[:1], line.trimmed()[1:]
        introduces = rest.shape[:1] in (":", "-", "B") or not rest.has_figures
        is_title = self._opening and not self.reading.name and rest.shape[:1] == "W"
        if names.letters(first.written) in names.COMPANIONS and introduces and not is_title:
            self.scores.repeats_are_anothers = True
            inline = rest.shape[:1] in (":", ",") and not depth
            # “Horse: Charger” is one of the knight's details, but a squire's scores may follow.
            goes_on = not inline or names.letters(first.written) == "squire"
            if depth or (goes_on and not rest.has_figures):
                self._aside, self._aside_depth = Until.BLANK if inline else Until.HEADING, depth
            return True
        if self._aside and (kind := _heading(line)[0]):
            # A squire may have a list of skills too, but the knight has only one.
            is_new = all(each.stat.kind is not kind for each in self.reading.found)
            if depth <= self._aside_depth if depth and self._aside_depth else is_new:
                self._aside = None
        return self._aside is not None

    def _after_heading(self, line: Line, depth: int) -> Line:
        kind, rest = _heading(line)
        if kind:
            self.scores.heading, self._list_has_begun, self._opening = kind, False, False
        elif depth and not self._opening and not line.has_figures:
            self.scores.heading = None
        cells = [names.letters(cell) for cell in re.split("[,;|\t]", line.written)]
        titles = [cell for cell in cells if cell]
        return line[:0] if len(titles) > 1 and names.COLUMNS.issuperset(titles) else rest

    def _after_labels(self, line: Line) -> Line:
        while match := _LABEL.match(line.shape):
            field = names.LABELS.get(names.letters(line.part(match, "label").written))
            value = line.part(match, "value")
            if field == "notes":
                self.reading.notes.append(line[match.start("value") :].trimmed().words)
                return line[:0]
            if field == "name":
                return self._take_labelled_name(line[match.start("value") :])
            if not field or value.has_figures > (field == "whole_in"):
                break
            if field == "whole_in":
                self.reading.whole_in = value.words
            elif len(value.words) <= limits.NAME:
                self.reading.details.setdefault(field, value.words)
            else:
                break
            line = line[match.end() :]
        return line

    def _take_labelled_name(self, line: Line) -> Line:
        name, rest = _split_name(line)
        if self._name_is_labelled and name.words != self.reading.name:
            self._aside = Until.END
            self.scores.leave(line)
            return line[:0]
        self._name_is_labelled = True
        self._rename(name.words)
        return self._after_labels(rest)

    def _after_name(self, line: Line) -> Line:
        """The first line is the name, unless a later one before the stats starts with a title."""
        if not self._opening or self._name_is_labelled:
            return line
        name, rest = _split_name(line.trimmed())
        better = not self.reading.name or _is_titled(name.words) > _is_titled(self.reading.name)
        if not (name and better) or len(name.words) > limits.NAME or ":" in name.shape:
            return line
        if names.is_scored(name.name) and not _is_titled(name.words):
            return line
        self._rename(name.words)
        return rest

    def _rename(self, name: str) -> None:
        if self.reading.name not in ("", name):
            self.reading.unread.append(self.reading.name)
        self.reading.name = name


def _heading(line: Line) -> tuple[Kind | None, Line]:
    if match := _HEADING.match(line.shape):
        words = re.sub(
            r"(?i)^(notable|famous|key|significant) ", "", line.part(match, "words").name
        )
        if kind := names.HEADINGS.get(names.letters(words)):
            return kind, line[match.end() :]
    # In bold, a heading needs no colon.
    if line.shape.startswith("WW") and (kind := names.HEADINGS.get(line[:1].written.casefold())):
        return (kind, line[1:]) if _gives_figures(line[1:]) else (None, line)
    return None, line


def _split_name(line: Line) -> tuple[Line, Line]:
    """A name may share its line with Glory or the first stats."""
    opening = line.until(",B-")
    rest = line[len(opening) :]
    if _gives_figures(opening) or (not rest.shape.startswith("B") and _leads(line)):
        return line[:0], line
    if rest.shape.startswith("B"):
        rest = Line.of(re.sub(r"^.(.*?)[)\]]", r"\1,", rest.written, count=1))
    if _gives_figures(rest) or re.match(r"[|\t]", rest.written) or _LABEL.match(rest.shape):
        return opening, rest
    return line.trimmed(), line[:0]


def _leads(line: Line) -> bool:
    first = next(items_in(line), None)
    return isinstance(first, Item) and names.is_scored(first.name)


def _gives_figures(line: Line) -> bool:
    return any(isinstance(each, Item) and names.is_scored(each.name) for each in items_in(line))


def _is_titled(name: str) -> bool:
    return names.letters(name.partition(" ")[0]) in names.TITLES
