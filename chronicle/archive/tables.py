"""Each archived model as a table of JSON rows, worked out from its fields.

Exporting and importing renumber a row by the same code, so neither can know of an id that the
other doesn't.
"""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Any, NotRequired, cast

from django.apps import apps
from django.db.models import Model, QuerySet
from pydantic import ConfigDict, TypeAdapter, with_config
from pydantic_core import to_json
from typing_extensions import TypedDict

from campaign.fact import KINDS
from campaign.ids import Renumber
from campaign.models import Change, Entry, Journaled
from characters.models import Character
from chronicle.archive.contents import LEFT_OUT, SHAPES, UNJOURNALED
from chronicle.archive.shapes import holds_ids, renumbered, shape_of
from rulebook.heraldry import default_arms

Row = dict[str, Any]


class Unknown(ValueError):
    """The archive names something that this version doesn't have."""


class Table:
    def __init__(self, model: type[Model], campaign_path: str) -> None:
        self.model, self.campaign_path = model, campaign_path
        self.label = model._meta.label_lower
        self.fields = {
            field.attname: field
            for field in model._meta.concrete_fields
            if f"{self.label}.{field.name}" not in LEFT_OUT
        }
        self.shapes = {
            name: SHAPES.get(f"{self.label}.{field.name}") or shape_of(field)
            for name, field in self.fields.items()
        }
        self.references = {
            name: (field.related_model or model)._meta.label_lower  # type: ignore[union-attr]
            for name, field in self.fields.items()
            if field.is_relation or field.primary_key
        }
        self._marked = {name: shape for name, shape in self.shapes.items() if holds_ids(shape)}
        self._defaults = {
            name: field for name, field in self.fields.items() if field.has_default() or field.null
        }

    def rows_of(self, campaign: int) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.campaign_path: campaign}).order_by("pk")

    def free_from_ids(self, row: Row) -> None:
        """Write down whatever is worked out from an id, before that id changes."""

    def verify(self, row: Row) -> None:
        """Raise a ValueError unless this is a row that could be stored."""
        self._whole.validate_json(to_json(row))

    def complete(self, row: Row, among: Iterable[str] = ()) -> None:
        """Fill in the columns that have been added since the archive was made."""
        for name in among or self._defaults:
            if name not in row and name in self._defaults:
                row[name] = self._defaults[name].get_default()

    def renumber(self, row: Row, renumber: Renumber) -> None:
        """Change every id in a row, or in the part of one that a change holds."""
        for name, label in self.references.items():
            if row.get(name) is not None:
                row[name] = renumber(label, row[name])
        for name, shape in self._marked.items():
            if row.get(name) is not None:
                row[name] = renumbered(shape, row[name], renumber)

    @cached_property
    def _whole(self) -> TypeAdapter[Any]:
        return _checker(self.shapes)

    @cached_property
    def journaled(self) -> TypeAdapter[Any]:
        """Checks the values that a change holds."""
        names = getattr(self.model, "journaled", ())
        return _checker({name: NotRequired[self.shapes[name]] for name in names})


class _Characters(Table):
    def free_from_ids(self, row: Row) -> None:
        _settle_arms(row, row["id"])


class _Entries(Table):
    def verify(self, row: Row) -> None:
        super().verify(row)
        if row["kind"] not in KINDS:
            raise Unknown(f"a kind of entry called “{row['kind']}”")
        KINDS[row["kind"]].model_validate(row["data"]).headline()

    def renumber(self, row: Row, renumber: Renumber) -> None:
        super().renumber(row, renumber)
        if holds_ids(fact := KINDS[row["kind"]]):
            row["data"] = renumbered(fact, row["data"], renumber)


class _Changes(Table):
    def free_from_ids(self, row: Row) -> None:
        if row["model"] == Character._meta.label_lower:
            for values in _values_in(row):
                _settle_arms(values, row["row"])

    def verify(self, row: Row) -> None:
        super().verify(row)
        table = tables().get(row["model"])
        if not (table and issubclass(table.model, Journaled)):
            raise Unknown(f"changes to “{row['model']}”")
        if row["before"] is not None and row["before"].keys() != row["after"].keys():
            raise ValueError("before and after name different fields")
        for values in _values_in(row):
            table.journaled.validate_json(to_json(values))

    def renumber(self, row: Row, renumber: Renumber) -> None:
        super().renumber(row, renumber)
        row["row"] = renumber(row["model"], row["row"])
        table: Any = tables()[row["model"]]
        if row["before"] is None:
            # Or the audit would find that a new column's value has no history.
            table.complete(row["after"], table.model.journaled)
        for values in _values_in(row):
            table.renumber(values, renumber)


@cache
def tables() -> Mapping[str, Table]:
    """By label, in alphabetical order."""
    paths = {apps.get_model(label): path for label, path in UNJOURNALED.items()}
    paths |= {each: each.campaign_path for each in apps.get_models() if issubclass(each, Journaled)}
    for model, path in list(paths.items()):
        for field in model._meta.local_many_to_many:
            through: Any = field.remote_field.through
            paths[through] = f"{field.m2m_field_name()}__{path}"
    special: dict[type[Model], type[Table]] = {
        Character: _Characters,
        Entry: _Entries,
        Change: _Changes,
    }
    found = (special.get(model, Table)(model, path) for model, path in paths.items())
    return {table.label: table for table in sorted(found, key=lambda table: table.label)}


def _checker(shapes: dict[str, Any]) -> TypeAdapter[Any]:
    row = cast(Any, TypedDict)("row", shapes)
    return TypeAdapter(with_config(ConfigDict(strict=True, extra="forbid"))(row))


def _values_in(change: Row) -> list[Row]:
    return [values for values in (change["before"], change["after"]) if values]


def _settle_arms(values: Row, character: int) -> None:
    """Someone who never chose arms bears those of their id, and must keep them."""
    if "arms" in values and values["arms"] is None:
        values["arms"] = default_arms(character).to_json()
