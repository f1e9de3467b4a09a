"""Bringing a backup back. Nothing is replaced until it is checked, and the old data is kept."""

from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection

from seneschal.backups import files, locks, shelf, sqlite
from seneschal.backups.engines import engine
from seneschal.backups.errors import Unreadable, explained
from seneschal.backups.saving import back_up
from seneschal.backups.schema import Schema


class Restored(NamedTuple):
    manifest: files.Manifest
    kept: str
    """Where the data that it replaced is, or "" if there was none."""


def restore(path: Path) -> Restored:
    with explained(), locks.alone(), files.scratch_in(settings.DATA) as scratch:
        manifest = files.unpack(path, unpacked := scratch / files.DATABASE)
        with sqlite.opened(unpacked) as database:
            backup = Schema(database)
            if not backup.is_seneschals:
                raise files.not_whole(path)
            if backup.unknown_migration:
                raise files.made_by_newer(path, manifest)
            if _missing_tables(backup):
                raise files.not_whole(path)
            try:
                kept = _keep_the_present()
            except (Unreadable, DatabaseError):
                return Restored(manifest, engine().set_aside_for(backup))
            engine().replace_with(backup)
            return Restored(manifest, kept)


def _missing_tables(schema: Schema) -> set[str]:
    wanted = {model._meta.db_table for model in schema.models()}
    return wanted - set(schema.database.introspection.table_names())


def _keep_the_present() -> str:
    """A full disk stops the restore. Damage, newer data or a missing table mustn't."""
    with explained():
        engine().check()
        schema = Schema(connection)
        if not schema.is_seneschals:
            schema.refuse_unknown()
        if not (schema.unknown_migration or schema.has_data()):
            return ""
        back_up(kept := shelf.place_for(shelf.Occasion.RESTORE))
        return str(kept)
