"""SQLite in the data folder, unless DATABASE_URL names a PostgreSQL database."""

from importlib.util import find_spec
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from seneschal import data_folder
from seneschal.settings.environment import env

LOCK_SECONDS = 15
"""Under the 20 that a page waits, so that it is told that the database is busy."""


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.location() / "seneschal.sqlite3",
        "OPTIONS": {
            # So that an answered roll survives a power cut. On macOS that takes fullfsync too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # A transaction that reads before it writes would otherwise fail without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    # No message repeats the address, which may hold a password.
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL is for PostgreSQL, like postgres://name:password@host/database. "
            "Unset it to use SQLite."
        )
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs the extra: install seneschal[postgres].")
    try:
        database: dict[str, Any] = env.db_url_config(url)
    except ValueError:
        database = {}
    if not database.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL can't be read. It ends in the database's name, "
            "and any punctuation in its password is percent-encoded."
        )
    asked = database.get("OPTIONS", {})
    # The host's own come last, and so win.
    options = f"-c lock_timeout={LOCK_SECONDS}s {asked.get('options', '')}"
    database["OPTIONS"] = {"connect_timeout": 5, **asked, "options": options}
    # A connection that the database's restart has cut is replaced before a request meets it.
    return database | {"CONN_HEALTH_CHECKS": True}


_url = env("DATABASE_URL")
DATABASES = {"default": {"CONN_MAX_AGE": None, **(_postgresql(_url) if _url else _sqlite())}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
