"""What SQLite and PostgreSQL each need, so that play goes on while an archive moves."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from campaign.snapshots import without_the_write_lock

# A stand-in can't refer to a real table, and mustn't have a counter that hides the real one.
_TIES = re.compile(r' AUTOINCREMENT| REFERENCES "\w+" \("\w+"\) DEFERRABLE INITIALLY DEFERRED')


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    """Ascending ids that no row has ever had, and that no other writer will be given."""
    table = model._meta.db_table
    if not count:
        return ()
    if connection.vendor == "sqlite":
        with transaction.atomic():
            counted = _execute("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
            last = counted[0][0] if counted else 0
            _execute("DELETE FROM sqlite_sequence WHERE name = %s", table)
            _execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", table, last + count)
        return range(last + 1, last + count + 1)
    # One by one, because moving a sequence on by a whole range would race with other writers.
    ((sequence,),) = _execute("SELECT pg_get_serial_sequence(%s, 'id')", table)
    ids = array("q")
    while left := count - len(ids):
        asking = "SELECT nextval(%s) FROM generate_series(1, %s) ORDER BY 1"
        ids.extend(pk for (pk,) in _execute(asking, sequence, min(left, 10_000)))
    return ids


@contextmanager
def adding_to(models: Iterable[type[Model]]) -> Iterator[None]:
    """A long transaction that adds rows to these tables, and reads and changes only its own.

    PostgreSQL lets others write meanwhile. SQLite has one write lock, so there the work is done in
    temporary tables that hide the real ones, and the lock is held only to copy the rows across.
    """
    if connection.vendor != "sqlite":
        with transaction.atomic():
            yield
        return
    tables = [model._meta.db_table for model in models]
    try:
        with without_the_write_lock():
            for table in tables:
                _stand_in_for(table)
            yield
        # While an id dangles, SQLite would scan tables for each row added.
        with connection.constraint_checks_disabled(), transaction.atomic():
            for table in tables:
                _execute(f'INSERT INTO main."{table}" SELECT * FROM temp."{table}"')
    finally:
        for table in tables:
            _execute(f'DROP TABLE IF EXISTS temp."{table}"')


def _stand_in_for(table: str) -> None:
    definitions = "SELECT sql FROM main.sqlite_master WHERE tbl_name = %s AND sql IS NOT NULL"
    for (definition,) in _execute(f"{definitions} ORDER BY type DESC", table):
        _execute(_TIES.sub("", definition).replace("CREATE TABLE", "CREATE TEMP TABLE", 1))


def _execute(statement: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []
