"""Querysets that are compiled to SQL once, and the journal's two kinds of write.

Building and compiling a queryset costs several times what running it does, and a roll needs half
a dozen. Use this on the paths that every tap takes, and plain querysets everywhere else.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache, wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, IntegerField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

P = ParamSpec("P")
Row = TypeVar("Row")
Shape = Callable[[tuple[Any, ...]], Any]

ROWS_AT_ONCE = 500
"""SQLite takes 32,766 values in one statement, and the widest table has under forty columns."""


class _Argument(Expression):
    """Stands in the compiled parameters where one of the function's arguments will go."""

    def __init__(self, position: int) -> None:
        super().__init__(IntegerField())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Decorate a function that returns a queryset, to get one that returns its rows.

    The function runs once, with stand-ins, so it may only hand its arguments to lookups. They must
    be integers or strings, which the database takes as they are.
    """
    names = list(inspect.signature(build).parameters)

    @cache
    def compile_once() -> _Statement:
        stand_ins: Any = {name: _Argument(position) for position, name in enumerate(names)}
        return _Statement(build(**stand_ins))  # type: ignore[call-arg]

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        return compile_once().run((*args, *(kwargs[name] for name in names[len(args) :])))

    return run


def update(rows: Sequence[Model], **values: Any) -> None:
    """Store the same values for rows of one model, as `QuerySet.update` would."""
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    quote = database.ops.quote_name
    fields: dict[Any, Any] = {meta.get_field(name): value for name, value in values.items()}
    columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    stored = [field.get_db_prep_save(value, database) for field, value in fields.items()]
    for batch in _batches(rows):
        ids = ", ".join(["%s"] * len(batch))
        with database.cursor() as cursor:
            cursor.execute(
                f"UPDATE {quote(meta.db_table)} SET {columns} WHERE id IN ({ids})",
                [*stored, *(row.pk for row in batch)],
            )


def insert(rows: Sequence[Model]) -> None:
    """Store new rows of one model and give them their ids, as `bulk_create` would."""
    database = connections[DEFAULT_DB_ALIAS]
    fields, head, blanks = _insert_into(type(rows[0]))
    for batch in _batches(rows):
        values = [
            f.get_db_prep_save(vars(row)[f.attname], database) for row in batch for f in fields
        ]
        with database.cursor() as cursor:
            cursor.execute(f"{head} {', '.join([blanks] * len(batch))} RETURNING id", values)
            for row, (pk,) in zip(batch, cursor.fetchall(), strict=True):
                row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def _batches(rows: Sequence[Model]) -> list[Sequence[Model]]:
    return [rows[start : start + ROWS_AT_ONCE] for start in range(0, len(rows), ROWS_AT_ONCE)]


@cache
def _insert_into(model: type[Model]) -> tuple[list[Any], str, str]:
    quote = connection.ops.quote_name
    fields: list[Any] = [field for field in model._meta.fields if not field.primary_key]
    columns = ", ".join(quote(field.column) for field in fields)
    head = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES"
    return fields, head, f"({', '.join(['%s'] * len(fields))})"


class _Statement:
    """All of a queryset's work that is the same each time. Threads share it, and only read it."""

    def __init__(self, queryset: Any) -> None:
        self.compiler = compiler = queryset.query.get_compiler(queryset.db)
        self.sql, self.slots = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select[: compiler.col_count]]
        self.converters = compiler.get_converters(columns)
        self.shape: Shape
        if queryset._iterable_class is ModelIterable:
            self.shape = _as_model(compiler.klass_info, columns, compiler.annotation_col_map)
        else:
            whole_row = itemgetter(slice(compiler.col_count))
            shapes: dict[Any, Shape] = {
                ValuesListIterable: whole_row,
                FlatValuesListIterable: itemgetter(0),
            }
            self.shape = shapes[queryset._iterable_class]

    def run(self, values: tuple[Any, ...]) -> list[Any]:
        params = [values[s.position] if isinstance(s, _Argument) else s for s in self.slots]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        if self.converters:
            rows = map(tuple, self.compiler.apply_converters(rows, self.converters))
        return list(map(self.shape, rows))


def _as_model(info: Any, columns: list[Any], annotations: Mapping[str, int]) -> Shape:
    """Makes a row an instance the way unpickling does, since `__init__` costs more than the SQL."""
    model = info["model"]
    places = {columns[place].target.attname: place for place in info["select_fields"]}
    places |= annotations
    key = places[model._meta.pk.attname]
    related = [
        (each["local_setter"], _as_model(each, columns, {}))
        for each in info.get("related_klass_infos", ())
    ]

    def make(row: tuple[Any, ...]) -> Model | None:
        if row[key] is None:
            return None
        instance: Model = model.__new__(model)
        instance.__dict__ = {name: row[place] for name, place in places.items()}
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for attach, make_related in related:
            attach(instance, make_related(row))
        return instance

    return make
