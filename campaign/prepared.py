"""Querysets that are compiled to SQL once.

Building and compiling a queryset costs several times what running it does, and a roll needs half
a dozen. Use this on the paths that every tap takes, and plain querysets everywhere else.
"""

import inspect
from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import Any, ParamSpec, Self, TypeVar

from django.db import connection
from django.db.models import Expression, IntegerField, Model, QuerySet
from django.db.models.sql import UpdateQuery

P = ParamSpec("P")
Row = TypeVar("Row")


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


def prepared_update(model: type[Model], field: str) -> Callable[[int, int], None]:
    """A function of a primary key and an integer, which it writes to that row's field."""

    @cache
    def compile_once() -> str:
        query: Any = model._default_manager.filter(pk=0).query.chain(UpdateQuery)
        query.add_update_values({field: 0})
        return str(query.get_compiler(connection=connection).as_sql()[0])

    def run(pk: int, value: int) -> None:
        with connection.cursor() as cursor:
            cursor.execute(compile_once(), [value, pk])

    return run


class _Statement:
    """All of a queryset's work that is the same each time. Threads share it, and only read it."""

    def __init__(self, queryset: Any) -> None:
        self.queryset = queryset
        self.compiler = compiler = queryset.query.get_compiler(queryset.db)
        self.sql, self.slots = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select[: compiler.col_count]]
        self.converters = compiler.get_converters(columns)

    def run(self, values: tuple[Any, ...]) -> list[Any]:
        params = [values[s.position] if isinstance(s, _Argument) else s for s in self.slots]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        if self.compiler.has_extra_select:
            rows = [row[: self.compiler.col_count] for row in rows]
        if self.converters:
            rows = list(map(tuple, self.compiler.apply_converters(rows, self.converters)))
        return list(self.queryset._iterable_class(_Fetched(self, rows))) if rows else []


class _Fetched:
    """Passes for a queryset, its query and its compiler, to the class that makes rows objects."""

    def __init__(self, statement: _Statement, rows: list[Any]) -> None:
        self.db, self._compiler, self._rows = statement.queryset.db, statement.compiler, rows
        self._known_related_objects: dict[Any, Any] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._compiler, name)

    @property
    def query(self) -> Self:
        return self

    def get_compiler(self, using: str) -> Self:
        return self

    def execute_sql(self, **options: object) -> None:
        """The rows are here already."""

    def results_iter(self, results: None = None, **options: object) -> Iterator[Any]:
        return iter(self._rows)
