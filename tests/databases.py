"""Which database the tests run on: SQLite, or PostgreSQL under `.ci/with-postgres`."""

import os
import sqlite3
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from urllib.parse import urlsplit

import psycopg
import pytest

CLUSTER = os.environ.get("TEST_DATABASE_URL", "")

sqlite_only = pytest.mark.skipif(bool(CLUSTER), reason="It is about SQLite.")
postgres_only = pytest.mark.skipif(not CLUSTER, reason="It needs .ci/with-postgres.")


def url_for(data):
    """The DATABASE_URL of a server with this data folder: its own database, or none for SQLite."""
    if not CLUSTER:
        return ""
    name = f"test_{sha256(os.fsencode(data)).hexdigest()[:16]}"
    with (
        psycopg.connect(CLUSTER, autocommit=True) as cluster,
        suppress(psycopg.errors.DuplicateDatabase),
    ):
        cluster.execute(f"CREATE DATABASE {name}")
    return urlsplit(CLUSTER)._replace(path=f"/{name}").geturl()


def sql(data, statement):
    """Run a statement on the database of the server with this data folder, and give its rows."""
    with transaction_on(data) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


@contextmanager
def transaction_on(data):
    url = url_for(data)
    database = psycopg.connect(url) if url else sqlite3.connect(data / "seneschal.sqlite3")
    with closing(database), database:
        yield database
