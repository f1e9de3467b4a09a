"""Copying the data between PostgreSQL and a backup's SQLite file, by Django's models.

So one format serves both databases, and no `pg_dump` of the server's version need be installed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from seneschal.backups import sqlite
from seneschal.backups.schema import HISTORY, Schema

BATCH = 500
_SEQUENCE = "pg_get_serial_sequence(quote_ident(%s), %s)"


def check() -> None:
    """PostgreSQL checks its own pages as it reads them, so it need only answer."""
    connection.ensure_connection()


def copy_to(path: Path) -> None:
    """It reads one moment of the data, and holds up no writer."""
    with transaction.atomic(durable=True), connection.cursor() as live, sqlite.opened(path) as copy:
        live.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        schema = Schema(connection)
        schema.refuse_unknown()
        # Not by the migrations themselves, whose Python would act on the live database.
        with copy.schema_editor() as editor:
            for model in [HISTORY, *schema.models(with_joins=False)]:
                editor.create_model(model)
        with copy.constraint_checks_disabled(), transaction.atomic(copy.alias), copy.cursor() as to:
            for model in [HISTORY, *schema.models()]:
                _copy_rows(model, connection, copy)
                table = model._meta.db_table
                live.execute(
                    f"SELECT pg_sequence_last_value({_SEQUENCE})", [table, model._meta.pk.column]
                )
                if last := live.fetchone()[0]:
                    to.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                    to.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def replace_with(backup: Schema) -> None:
    """One transaction, so a kill leaves the old data or the new."""
    with transaction.atomic(), connection.cursor() as cursor:
        for model in [HISTORY, *Schema(connection).models()]:
            cursor.execute(f"DROP TABLE IF EXISTS {_quoted(model._meta.db_table)} CASCADE")
        _fill_from(backup)


def set_aside_for(backup: Schema) -> str:
    """Move unreadable tables to a schema of their own, and put the backup in their place."""
    kept = f"before_restore_{timezone.now():%Y%m%d_%H%M%S}"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {kept}")
        for table in connection.introspection.table_names():
            cursor.execute(f"ALTER TABLE {_quoted(table)} SET SCHEMA {kept}")
        _fill_from(backup)
    return f"the schema {kept} of the same database"


def _fill_from(backup: Schema) -> None:
    """Make the tables of the backup's release. The next start upgrades them, as it would any."""
    MigrationExecutor(connection).migrate([], [(each, False) for each in backup.migrations()])
    models = backup.models()
    tables = [model._meta.db_table for model in models]
    # A migration may have added rows, and the backup has those too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    with backup.database.cursor() as cursor:
        last_ids = dict(cursor.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
    with connection.cursor() as cursor:
        # Migrations leave some keys checked at once, and tables point at each other.
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for model, table in zip(models, tables, strict=True):
            with _refusing(f"a row of {table}"):
                _copy_rows(model, backup.database, connection)
            # From the backup and not the highest id, so that a deleted row's is never used again.
            if last := last_ids.get(table):
                column = model._meta.pk.column
                cursor.execute(f"SELECT setval({_SEQUENCE}, %s)", [table, column, last])
        with _refusing("the links between rows"):
            connection.check_constraints()
        # Until it has statistics, PostgreSQL plans for empty tables.
        cursor.execute(f"ANALYZE {', '.join(map(_quoted, tables))}")


@contextmanager
def _refusing(what: str) -> Iterator[None]:
    """PostgreSQL is stricter than SQLite about lengths, ranges and NUL bytes."""
    try:
        yield
    except (DataError, IntegrityError) as error:
        raise CommandError(f"PostgreSQL refused {what}, so nothing was changed: {error}") from error


def _copy_rows(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """`dumpdata` would cut times to milliseconds, and `bulk_create` would renew automatic ones."""
    fields = [each for each in model._meta.concrete_fields if not each.generated]
    columns = ", ".join(_quoted(each.column or "") for each in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    stored = model._base_manager.using(source.alias).order_by("pk")
    # The wrapper itself, since `connection` looks it up again at each use.
    target = transaction.get_connection(target.alias)
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(each.attname for each in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
