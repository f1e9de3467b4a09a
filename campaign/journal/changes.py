"""Writing down what an entry did to rows."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection

from campaign.models import Change, Entry, Journaled

Values = Mapping[str, Any]

_INSERT = (
    f'INSERT INTO {Change._meta.db_table} (entry_id, model, "row", "before", "after") '
    "VALUES (%s, %s, %s, %s, %s)"
)


def record(entry: Entry, changes: Sequence[tuple[Journaled, Values | None, Values]]) -> None:
    """Each change is a row, its values before (None if it is new), and its values after.

    One new sheet has dozens, and `bulk_create` would spend several times as long on model objects
    as the database does on storing them.
    """
    as_json = connection.ops.adapt_json_value
    stored: list[Any] = [
        (entry.pk, row._meta.label_lower, row.pk, old and as_json(old, None), as_json(new, None))
        for row, old, new in changes
    ]
    if stored:
        with connection.cursor() as cursor:
            cursor.executemany(_INSERT, stored)
