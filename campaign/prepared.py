"""Querysets that are compiled to SQL once.

Building and compiling a queryset costs several times what running it does, and a roll needs half
a dozen. Use this on the paths that every tap takes, and plain querysets everywhere else.
"""

import copy
import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Expression, IntegerField, QuerySet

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
    def compile_once() -> tuple[Any, Any, str, tuple[Any, ...]]:
        stand_ins: Any = {name: _Argument(position) for position, name in enumerate(names)}
        queryset: Any = build(**stand_ins)  # type: ignore[call-arg]
        compiler = queryset.query.get_compiler(queryset.db)
        return queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        queryset, compiler, sql, slots = compile_once()
        values = (*args, *(kwargs[name] for name in names[len(args) :]))
        params = [values[slot.position] if isinstance(slot, _Argument) else slot for slot in slots]
        # Shallow copies, because threads share the originals and each has its own connection.
        compiler = copy.copy(compiler)
        compiler.connection = connection
        compiler.as_sql = lambda: (sql, params)
        rows = _Compiled(queryset, compiler)
        return list(queryset._iterable_class(rows))

    return run


class _Compiled:
    """Passes for a queryset, and for its query, to the class that turns its rows into objects."""

    def __init__(self, queryset: Any, compiler: Any) -> None:
        self.query = self
        self.db = queryset.db
        self._known_related_objects: dict[Any, Any] = {}
        self._compiler = compiler

    def get_compiler(self, using: str) -> Any:
        return self._compiler
