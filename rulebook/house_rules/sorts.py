"""What a GM changes in one go: a single value, a record of several, or a whole table."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from typing import Any

from rulebook.house_rules.figures import Figure, marked_fields
from rulebook.house_rules.names import NamesOf, named
from rulebook.house_rules.singles import Handful, Single, Whole, single
from rulebook.house_rules.tables import Row, Table
from rulebook.refusal import Refusal
from rulebook.words import count, figure

MOST_ROWS = 100
TABLE_DICE = Handful(Figure("Dice", -1000, 1000))
LOW, HIGH = Whole(Figure("From", -1000, 1000)), Whole(Figure("To", -1000, 1000))


@contextmanager
def refusals_about(subject: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{subject}: {refusal}") from refusal


@dataclass(frozen=True)
class Record:
    """A dataclass whose marked fields are all single values."""

    owner: type
    parts: Mapping[str, Single]
    original: Any = None
    """The book's, which gives the unmarked fields. A row that a GM adds has none."""

    @property
    def blank(self) -> dict[str, Any]:
        """The JSON that a new row starts from, with None for a field that has no default."""
        defaults = {
            each.name: each.default if each.default_factory is MISSING else each.default_factory()
            for each in fields(self.owner)
        }
        return {
            name: None if defaults[name] is MISSING else part.dump(defaults[name])
            for name, part in self.parts.items()
        }

    def load(self, stored: object) -> Any:
        if not isinstance(stored, Mapping) or stored.keys() != self.parts.keys():
            raise Refusal(f"Give each of these: {', '.join(self.parts)}.")
        values = {}
        for name, part in self.parts.items():
            with refusals_about(part.mark.title):
                values[name] = part.load(stored[name])
        return self.owner(**values) if self.original is None else replace(self.original, **values)

    def dump(self, value: Any) -> dict[str, Any]:
        return {name: part.dump(getattr(value, name)) for name, part in self.parts.items()}

    def words(self, value: Any, unlike: Any = None) -> str:
        """Only the fields that differ from another record's, or else from their defaults."""
        usual = self.blank if unlike is None else self.dump(unlike)
        said = (
            f"{self.parts[name].mark.title}: {self.parts[name].words(getattr(value, name))}"
            for name, stored in self.dump(value).items()
            if stored != usual[name]
        )
        return " · ".join(said) or "nothing"


@dataclass(frozen=True)
class Tabled:
    mark: Figure
    result: Single | Record

    def load(self, stored: object) -> Table[Any]:
        match stored:
            case {"dice": dice, "rows": [*rows]}:
                if len(rows) > MOST_ROWS:
                    raise Refusal(f"A table has at most {MOST_ROWS} rows.")
                if not (rows or self.mark.may_be_empty):
                    raise Refusal("This table needs at least one row.")
                loaded = tuple(self._row(number, row) for number, row in enumerate(rows, 1))
                if table := Table(TABLE_DICE.load(dice), loaded):
                    _verify_covered(table)
                return table
        raise Refusal("A table has dice and rows.")

    def _row(self, number: int, stored: object) -> Row[Any]:
        with refusals_about(f"Row {number}"):
            match stored:
                case [low, high, value]:
                    return Row(LOW.load(low), HIGH.load(high), self.result.load(value))
            raise Refusal("Give its lowest total, its highest and its result.")

    def dump(self, value: Table[Any]) -> dict[str, Any]:
        rows = [[row.low, row.high, self.result.dump(row.value)] for row in value.rows]
        return {"dice": str(value.dice), "rows": rows}

    def lines(self, value: Table[Any]) -> list[tuple[str, str]]:
        return [(row.span, self.result.words(row.value)) for row in value.rows]

    def words(self, value: Table[Any], unlike: Table[Any] | None = None) -> str:
        """Only the rows that another table lacks, since a table can have a hundred."""
        if not value:
            return "no rows"
        shared = self.lines(unlike) if unlike else []
        own = "; ".join(" → ".join(line) for line in self.lines(value) if line not in shared)
        return f"{value.dice}, {count(len(value.rows), 'row')}" + (f" ({own})" if own else "")


def _verify_covered(table: Table[Any]) -> None:
    """Reading past an end is for modifiers. The dice alone must always land on a row."""
    dice, first, last = table.dice, table.rows[0], table.rows[-1]
    if first.low > (lowest := dice.count + dice.bonus):
        raise Refusal(f"Row 1 ({first.span}) leaves a gap: {dice} starts at {figure(lowest)}.")
    if last.high < (highest := dice.count * dice.sides + dice.bonus):
        named = f"Row {len(table.rows)} ({last.span})"
        raise Refusal(f"{named} leaves a gap: {dice} goes up to {figure(highest)}.")


Sort = Single | Record | Tabled


def one_value(annotation: Any, mark: Figure, names_of: NamesOf) -> Single | None:
    """The sort for a type, if it is typed in one field."""
    return named(annotation, mark, names_of) if mark.among else single(annotation, mark)


def record(owner: Any, names_of: NamesOf, original: Any = None) -> Record | None:
    """The sort for a type, if it is a dataclass whose marked fields are all single values."""
    if not (isinstance(owner, type) and is_dataclass(owner)):
        return None
    marked = marked_fields(owner)
    parts = {name: part for name, held in marked.items() if (part := one_value(*held, names_of))}
    return Record(owner, parts, original) if parts and len(parts) == len(marked) else None


def row_sort(annotation: Any, mark: Figure, names_of: NamesOf) -> Single | Record:
    """The sort of what a GM can add to a table or a mapping."""
    if sort := single(annotation, mark) or record(annotation, names_of):
        return sort
    raise TypeError(f"“{mark.title}” has rows of {annotation}, which hold more than single values.")
