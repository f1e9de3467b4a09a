"""Storing the many new rows of a sheet."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def store(*rows: Model) -> Sequence[Any]:
    """Like `bulk_create`, for rows of one model, which are given back with their keys.

    That compiles each value as if it might be an expression, which was a third of making a knight.
    """
    if not rows:
        return rows
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields, quote = (
        [f for f in meta.concrete_fields if not f.primary_key],
        connection.ops.quote_name,
    )
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    values = [f.get_db_prep_save(vars(row)[f.attname], connection) for row in rows for f in fields]
    with connection.cursor() as cursor:
        table = quote(meta.db_table)
        cursor.execute(f"INSERT INTO {table} ({columns}) VALUES {blanks} RETURNING id", values)
        # Keys rise in the order of the rows, whatever order they come back in.
        for row, (pk,) in zip(rows, sorted(cursor.fetchall()), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS
    return rows
