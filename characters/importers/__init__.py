"""Character sheets as people bring them, read without Django or a database."""

from characters.importers.formats import read_sheets, text_of
from characters.importers.reading import Reading

__all__ = ["Reading", "read_sheets", "text_of"]
