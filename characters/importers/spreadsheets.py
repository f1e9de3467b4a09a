"""Tables with a header: one person a row or a column, or one stat a row."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from campaign import limits
from characters.importers import names
from characters.importers.reading import Reading
from characters.importers.text import read_lines
from characters.importers.tokens import as_exact
from rulebook.refusal import Refusal

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20
_NAME_COLUMNS = {word for word, field in names.LABELS.items() if field == "name"}
_SUMS = ("total", "totals", "sum", "average")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def columns(self, titles: Collection[str]) -> list[int]:
        return [place for place, cell in enumerate(self.cells) if names.letters(cell) in titles]

    @property
    def has_scores(self) -> bool:
        return any(cell[:1].isdecimal() for cell in self.cells)


def read_spreadsheet(text: str) -> list[Reading]:
    """Nobody, unless a header says how the table is laid out."""
    for delimiter in _DELIMITERS:
        rows = list(_rows(text, delimiter))
        for place, header in enumerate(rows[:_TITLE_ROWS]):
            body = [row for row in rows[place + 1 :] if row.cells != header.cells]
            if header.has_scores or len(header.cells) < 2:
                continue
            if people := (
                _person_a_row(header, body)
                or _stat_a_row(rows[:place], header, body)
                or _person_a_column(header, body)
            ):
                return people
    return []


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        if any(re.search(r"\w", cell) for cell in cells):
            yield Row(reader.line_num, [" ".join(cell.split()) for cell in cells])


def _person_a_row(header: Row, body: list[Row]) -> list[Reading]:
    named = header.columns(_NAME_COLUMNS)
    if not any(map(names.is_scored, header.cells)) or not body:
        return []
    if not named and (names.is_scored(header.cells[0]) or not _is_a_name(body[0].cell(0))):
        return []
    # Text may open with a small table, and go on in some other way.
    if any(map(_starts_with_a_stat, body)):
        return []
    scored = {row.number for row in body if re.search(r"\d", "".join(row.cells))}
    _verify_few(scored)
    name_column = named[0] if named else 0
    people, passed_over = [], []
    for row in body:
        if any(row.cells[len(header.cells) :]):
            raise Refusal(
                f"Line {row.number} has more cells than the header. "
                "Put quotes around any value that holds a comma, such as “2,340”."
            )
        name = row.cell(name_column)
        lines = (
            line
            for place, (title, cell) in enumerate(zip(header.cells, row.cells, strict=False))
            if cell and place != name_column
            for line in (_line(title, cell), "")
        )
        is_someone = name.casefold() not in _SUMS and row.number in scored
        if is_someone and (reading := read_lines(["Skills:", *lines])):
            reading.name = name.strip("*")
            people.append(reading)
        else:
            passed_over.append(f"Line {row.number}: {', '.join(filter(None, row.cells))}")
    if people:
        people[-1].unread += passed_over
    return people


def _person_a_column(header: Row, body: list[Row]) -> list[Reading]:
    corner, *people = header.cells
    is_corner = not corner or names.letters(corner) in names.STAT_COLUMNS | _NAME_COLUMNS
    is_title = (names.letters(cell) in names.COLUMNS or names.is_scored(cell) for cell in people)
    fits = all(len(row.cells) == len(header.cells) for row in body)
    if not (is_corner and fits and len(people) > 1 and all(people)) or any(is_title):
        return []
    stats, *columns = zip(["Name", *people], *(row.cells for row in body), strict=True)
    return _person_a_row(Row(0, list(stats)), [Row(n, list(c)) for n, c in enumerate(columns, 2)])


def _stat_a_row(title: list[Row], header: Row, body: list[Row]) -> list[Reading]:
    named, scores = header.columns(_NAME_COLUMNS), header.columns(names.SCORE_COLUMNS)
    stats = header.columns(names.STAT_COLUMNS) or named
    fits = all(len(row.cells) == len(header.cells) or not row.has_scores for row in body)
    if len(stats) != 1 or len(scores) != 1 or not fits or header.columns({"opposite", "vice"}):
        return []
    whose = next((column for column in named if column not in stats), None)
    kind = next(iter(header.columns(names.KIND_COLUMNS)), stats[0])
    sheets: dict[str, list[str]] = defaultdict(lambda: ["\t".join(row.cells) for row in title])
    name = ""
    for row in body:
        name = row.cell(whose) or name
        heading = (header if kind == stats[0] else row).cell(kind)
        if kind != stats[0] and names.letters(heading) in names.HEADINGS:
            sheets[name] += [f"{heading}:"]
        elif kind != stats[0] and heading:
            sheets[name] += [""]
        elif not sheets[name][len(title) :] and names.letters(heading) in ("passion", "trait"):
            sheets[name] += [f"{heading}:"]
        sheets[name].append(_line(row.cell(stats[0]), row.cell(scores[0])))
    _verify_few(sheets)
    readings = (
        read_lines([_line("Name", name), *lines] if name else lines)
        for name, lines in sheets.items()
    )
    return [reading for reading in readings if reading]


def _line(title: str, cell: str) -> str:
    """A cell as it would stand in text, where its commas must not split it."""
    if names.letters(title) in names.LABELS and re.search(r"[^\W\d]{2}", cell):
        return f"{title}: {as_exact(cell)}"
    score = re.sub(r"^'?(\d+),(\d\d?)$", r"\1.\2", cell).removeprefix("'")
    return f"{title}: {score}" if title and score else title or score


def _is_a_name(cell: str) -> bool:
    return cell[:1].isalpha() and names.letters(cell) not in names.SCORE_COLUMNS


def _starts_with_a_stat(row: Row) -> bool:
    first = next(filter(None, row.cells))
    words = re.split(r"[\d:]", first)[0].strip()
    if names.letters(words) in names.HEADINGS:
        return True
    usual = names.known(words)
    # Someone may be called Honor, or Amor de Gaul.
    return bool(usual and (usual[0].kind != "passion" or first != words))


def _verify_few(people: Collection[object]) -> None:
    if len(people) > limits.SHEET_PEOPLE:
        raise Refusal(f"That has more than {limits.SHEET_PEOPLE} people. Split it in two.")
