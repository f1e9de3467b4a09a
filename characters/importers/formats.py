"""Telling a sheet's format from what is in it, since pasted text has no file name."""

import re

from charset_normalizer import from_bytes

from campaign import limits
from characters.importers.gcs import RESAVE, read_gcs
from characters.importers.reading import Reading
from characters.importers.spreadsheets import read_spreadsheet
from characters.importers.text import read_text
from characters.importers.writing import as_text
from rulebook.refusal import Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = "That isn't text. Save a spreadsheet as CSV, or copy a document's text and paste it."
_WRAPPING = re.compile(r"(?m)[\ufeff\u200b\u00ad\x1a]|\x1b\[[\d;]*m|^(```\w*|sep=.)(?=\r?$)")
"""What programs put around text: invisible marks, colours, code fences and Excel's hint."""


def text_of(data: bytes) -> str:
    if len(data) > limits.SHEET_BYTES:
        raise Refusal(f"That is over {limits.SHEET_BYTES // 1_000_000} MB: too large for a sheet.")
    # A sheet is mostly figures and marks, which the usual threshold takes for a wrong encoding.
    if (best := from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()) is None:
        raise Refusal(_NOT_TEXT)
    return str(best)


def read_sheets(text: str) -> list[Reading]:
    """Everyone in a text, a CSV or a GCS file: at least one person, or a refusal."""
    text = _WRAPPING.sub("", text)
    if not text.strip():
        raise Refusal("That is empty.")
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise Refusal(_NOT_TEXT)
    if _is_json(text):
        return [read_gcs(text)]
    if re.match(r"\s*<(\?xml|character\b)", text):
        raise Refusal(f"XML can't be read. Is that an old GCS file? {RESAVE}")
    if len(text) > limits.SHEET_TEXT:
        raise Refusal(f"That is over {limits.SHEET_TEXT:,} characters: too large for a sheet.")
    if sum(map(bool, text.splitlines())) > limits.SHEET_LINES:
        raise Refusal(f"That is over {limits.SHEET_LINES:,} lines: too large for a sheet.")
    if people := read_spreadsheet(text):
        return people
    if reading := read_text(text):
        return [reading]
    raise Refusal(
        "That doesn't look like a character sheet: no stat has a score, as in “Sword 15”."
    )


def editable(text: str) -> str:
    """The same sheet, as text that a person could correct. A GCS file is far from that."""
    return as_text(read_sheets(text)[0]) if _is_json(text) else text


def _is_json(text: str) -> bool:
    # A forum's [b] and a wiki's {{ or [[link]] open text, not JSON.
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*(\{|"|\[\s*\[))', _WRAPPING.sub("", text)))
