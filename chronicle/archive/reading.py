"""Reads an archive that may be anything at all, in bounded memory. It stores nothing."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from PIL import Image
from pydantic import ValidationError
from pydantic_core import from_json

from campaign import limits
from campaign.models import Campaign
from characters.models import Picture
from characters.pictures import SIZE
from chronicle.archive import layout
from chronicle.archive.layout import Manifest, Progress, Tally
from chronicle.archive.tables import Row, Table, Unknown, tables
from rulebook.refusal import Refusal
from rulebook.words import figure

NOT_AN_ARCHIVE = "That isn't a whole Seneschal archive. Nothing was imported."
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


def damaged(reason: str) -> Refusal:
    return Refusal(f"The archive is damaged: {reason[:300].rstrip('.')}. Nothing was imported.")


def _newer(what: str) -> Refusal:
    return Refusal(
        f"The archive has {what[:120]}, so a newer Seneschal made it. "
        "Upgrade this one, and import it again."
    )


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zip = ZipFile(_InSips(file))
            self._refuse_a_bomb(file.seek(0, 2))
            self.manifest = Manifest.model_validate_json(self._small_file(layout.MANIFEST))
        except Refusal:
            raise
        except (*_BROKEN_ZIP, KeyError) as error:
            raise Refusal(NOT_AN_ARCHIVE) from error
        if self.manifest.version > layout.VERSION:
            raise _newer(f"version {self.manifest.version} of the format")
        if unknown := {label for label, n in self.manifest.rows.items() if n} - tables().keys():
            raise _newer(f"a table called “{min(unknown)}”")
        if self.manifest.version < 1 or self._count(Campaign._meta.label_lower) != 1:
            raise damaged("it doesn't hold one campaign")
        if sum(self.manifest.rows.values()) > limits.ARCHIVE_ROWS:
            raise Refusal(f"An archive may hold at most {figure(limits.ARCHIVE_ROWS)} rows.")

    def verify(self, progress: Progress) -> None:
        """Refuse unless each row could be stored, and every id names a row of the archive."""
        tally = Tally(progress, "Checking", self.manifest)
        for label, table in tables().items():
            place = 0
            for place, row in enumerate(self.rows(table), 1):
                with _blaming(f"row {place} of {label}"):
                    table.verify(row)
                    if row["id"] != place:
                        raise ValueError(f"its id should be {place}")
                    table.renumber(row, self._existing)
                if table.model is Picture:
                    self._verify_picture(row["digest"])
                tally.add_one()
            if place != self._count(label):
                raise damaged(f"{label} should have {self._count(label)} rows, and has {place}")

    def rows(self, table: Table) -> Iterator[Row]:
        if not self._count(table.label):
            return
        name = layout.table_file(table.label)
        with _blaming(name), self._zip.open(name) as lines:
            while line := lines.readline(limits.ARCHIVE_ROW_BYTES):
                if len(line) >= limits.ARCHIVE_ROW_BYTES:
                    raise ValueError(f"a row is over {figure(limits.ARCHIVE_ROW_BYTES)} bytes")
                if not isinstance(row := from_json(line, allow_inf_nan=False), dict):
                    raise ValueError("a line isn't a JSON object")
                table.complete(row)
                yield row

    def picture(self, digest: str) -> bytes:
        return self._small_file(layout.picture_file(digest))

    def _count(self, label: str) -> int:
        return self.manifest.rows.get(label, 0)

    def _existing(self, label: str, place: int) -> int:
        if not 1 <= place <= self._count(label):
            raise ValueError(f"it refers to {label} {place}, which isn't there")
        return place

    def _verify_picture(self, digest: str) -> None:
        with _blaming(layout.picture_file(digest)):
            if hashlib.sha256(webp := self.picture(digest)).hexdigest() != digest:
                raise ValueError("it isn't the picture that its name says")
            with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
                if image.size != SIZE:
                    raise ValueError("it isn't the size of a portrait")

    def _small_file(self, name: str) -> bytes:
        with self._zip.open(name) as file:
            if len(content := file.read(limits.ARCHIVE_ROW_BYTES)) >= limits.ARCHIVE_ROW_BYTES:
                raise ValueError("it is too large")
        return content

    def _refuse_a_bomb(self, packed: int) -> None:
        members = self._zip.infolist()
        # zipfile stops at the size that a member declares, but only inflates these by the piece.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
            raise Refusal(NOT_AN_ARCHIVE)
        unpacked = sum(each.file_size for each in members)
        if unpacked > min(packed * limits.ARCHIVE_PACKING, limits.ARCHIVE_UNPACKED_BYTES):
            raise Refusal(
                f"That file would unpack to {figure(unpacked)} bytes, far more than an archive "
                "of its size. Nothing was imported."
            )


class _InSips:
    """zipfile reads a list of members whole, and millions of them would fill the memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        if size > 2 * limits.ARCHIVE_ROW_BYTES:
            raise BadZipFile
        return self._file.read(size)


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except Unknown as unknown:
        raise _newer(str(unknown)) from unknown
    except ValidationError as invalid:
        error = invalid.errors()[0]
        field = ".".join(map(str, error["loc"]))
        if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            raise _newer(f"a field called “{field}” in {where}") from invalid
        raise damaged(f"{where}, {field}: {error['msg']}") from invalid
    except KeyError as error:
        raise damaged(f"{where} is missing, or names something that is") from error
    except (*_BROKEN_ZIP, IndexError, Image.DecompressionBombError) as error:
        raise damaged(f"{where}: {error}") from error
