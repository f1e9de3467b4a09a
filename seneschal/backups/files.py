"""A backup is a zip of a manifest and one SQLite database, whichever database it came from."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import mkdtemp
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel

from campaign.troubles import Trouble, trouble_behind

VERSION = 1
MANIFEST = "backup.json"
DATABASE = "seneschal.sqlite3"
SCRATCH = ".seneschal-unfinished-"
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, OverflowError)


class Manifest(BaseModel):
    format: Literal["seneschal-backup"]
    version: int
    release: str
    made: AwareDatetime


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A private folder on the same disk as the result, so that a rename can put that in place."""
    # A TemporaryDirectory would be removed at exit, from under a daily backup's thread.
    scratch = Path(mkdtemp(prefix=SCRATCH, dir=folder))
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def pack(database: Path, destination: Path) -> None:
    """The destination is as it was until the whole backup is on disk and has been read back."""
    manifest = Manifest(
        format="seneschal-backup",
        version=VERSION,
        release=version("seneschal"),
        made=timezone.now().replace(microsecond=0),
    )
    packed = database.with_name("backup.zip")
    packed.touch(mode=0o600)
    database.chmod(0o600)
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as backup:
        backup.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        backup.write(database, DATABASE)
    with ZipFile(packed) as backup:
        if backup.testzip():
            raise CommandError(f"The disk at {destination.parent} gave back a damaged backup.")
    put_in_place(packed, destination)


def is_backup(path: Path) -> bool:
    with suppress(*_BROKEN_ZIP, OSError):
        if path.is_file():
            with ZipFile(path) as backup:
                return bool(Manifest.model_validate_json(backup.read(MANIFEST)))
    return False


def unpack(path: Path, database: Path) -> Manifest:
    """Write out the backup's database, unless anything is wrong with it."""
    if not path.is_file():
        raise CommandError(f"There is no file at {path}. Name the zip that `backup` made.")
    database.touch(mode=0o600)
    with path.open("rb") as file, _blaming(path), ZipFile(file) as backup:
        if "manifest.json" in backup.namelist():
            raise CommandError(f"{path} is one campaign's archive. Use `seneschal import` for it.")
        manifest = Manifest.model_validate_json(backup.read(MANIFEST))
        if manifest.version > VERSION:
            raise made_by_newer(path, manifest)
        with backup.open(DATABASE) as packed, database.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        if fault_in(database):
            raise not_whole(path)
    return manifest


def fault_in(database: Path) -> str:
    """What SQLite's fullest check finds wrong with a file that isn't in use, or ""."""
    with closing(sqlite3.connect(database)) as checked:
        (verdict,) = checked.execute("PRAGMA integrity_check(1)").fetchone()
    return "" if verdict == "ok" else " ".join(verdict.split())


def not_whole(path: Path) -> CommandError:
    return CommandError(f"{path} is damaged, or isn't a Seneschal backup. Nothing was changed.")


def made_by_newer(path: Path, manifest: Manifest) -> CommandError:
    return CommandError(
        f"{path} holds the data of a newer Seneschal than this one (release {manifest.release} "
        "made it). Upgrade, and restore it again. Nothing was changed."
    )


def put_in_place(finished: Path, destination: Path) -> None:
    """A rename that a power cut can't leave half done."""
    flush(finished)
    finished.replace(destination)
    flush_names(destination.parent)


def flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def flush_names(folder: Path) -> None:
    # Windows and some network drives can't do this for a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (*_BROKEN_ZIP, OSError, sqlite3.Error) as error:
        if trouble_behind(error) is Trouble.FULL:
            raise
        raise not_whole(path) from error
