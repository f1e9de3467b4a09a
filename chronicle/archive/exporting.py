"""Writes a campaign out, a row at a time. The same campaign always gives the same bytes."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable
from importlib.metadata import version
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.utils.text import slugify
from pydantic_core import to_json

from campaign.models import Campaign
from campaign.snapshots import snapshot
from characters.models import Picture
from chronicle.archive import layout
from chronicle.archive.layout import BATCH, Manifest, Progress, Tally
from chronicle.archive.tables import Row, tables
from rulebook.refusal import Refusal


def file_name(campaign: Campaign) -> str:
    return f"{slugify(campaign.name) or 'campaign'}-{campaign.year}.seneschal.zip"


def export_campaign(campaign: int, file: IO[bytes], progress: Progress) -> None:
    with snapshot(), ZipFile(file, "w") as archive:
        places = {
            label: _Places(table.rows_of(campaign).values_list("pk", flat=True).iterator())
            for label, table in tables().items()
        }

        def renumber(label: str, pk: int) -> int:
            if not (place := places[label].of(pk)):
                raise Refusal(f"The campaign refers to {label} {pk}, which isn't part of it.")
            return place

        manifest = Manifest(
            format="seneschal campaign",
            version=layout.VERSION,
            made_by=version("seneschal"),
            rows={label: each.count for label, each in places.items()},
        )
        archive.writestr(_member(layout.MANIFEST), manifest.model_dump_json(indent=2))
        tally = Tally(progress, "Writing", manifest)
        for label, table in tables().items():
            with archive.open(_member(layout.table_file(label)), "w") as lines:
                for row in table.rows_of(campaign).values(*table.fields).iterator(BATCH):
                    table.free_from_ids(row)
                    table.renumber(row, renumber)
                    lines.write(_line(row))
                    tally.add_one()
        for picture in Picture.objects.filter(campaign=campaign).order_by("pk").iterator(10):
            archive.writestr(_member(layout.picture_file(picture.digest)), picture.webp)


class _Places:
    """Where each of some ascending ids comes among them. Unbroken runs take no room."""

    def __init__(self, ids: Iterable[int]) -> None:
        self._firsts, self._before = array("q"), array("q")
        self.count, last = 0, None
        for pk in ids:
            if pk - 1 != last:
                self._firsts.append(pk)
                self._before.append(self.count)
            self.count, last = self.count + 1, pk
        self._before.append(self.count)

    def of(self, pk: int) -> int | None:
        if (run := bisect_right(self._firsts, pk) - 1) < 0:
            return None
        place = self._before[run] + pk - self._firsts[run] + 1
        return place if place <= self._before[run + 1] else None


def _line(row: Row) -> bytes:
    return to_json({column: _in_order(value) for column, value in row.items()}) + b"\n"


def _in_order(value: Any) -> Any:
    """SQLite keeps a JSON object's keys as they were written, and PostgreSQL doesn't."""
    if isinstance(value, dict):
        return {key: _in_order(value[key]) for key in sorted(value)}
    return [_in_order(each) for each in value] if isinstance(value, list) else value


def _member(name: str) -> ZipInfo:
    """With no date, which would make two archives of one campaign differ."""
    member = ZipInfo(name)
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
    return member
