"""The files inside an archive."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from campaign import limits

VERSION = 1
"""Raise it when a column or a fact's field is renamed or removed, and upgrade the older rows."""
MANIFEST = "manifest.json"
BATCH = 1000

Progress = Callable[[str, int, int], None]
"""Is told the stage, how many of its rows are done, and how many there are."""


class Manifest(BaseModel):
    format: Literal["seneschal campaign"]
    version: int
    made_by: str = ""
    rows: dict[str, Annotated[int, Field(ge=0, le=limits.ARCHIVE_ROWS)]] = {}
    """How many each table has. Their ids count up from 1."""


def table_file(label: str) -> str:
    return f"tables/{label}.jsonl"


def picture_file(digest: str) -> str:
    return f"pictures/{digest}.webp"


class Tally:
    """Counts the rows of one stage, and reports every so often."""

    def __init__(self, progress: Progress, stage: str, manifest: Manifest) -> None:
        self._progress, self._stage = progress, stage
        self._done, self._total = 0, sum(manifest.rows.values())
        progress(stage, 0, self._total)

    def add_one(self) -> None:
        self._done += 1
        if self._done % BATCH == 0 or self._done == self._total:
            self._progress(self._stage, self._done, self._total)
