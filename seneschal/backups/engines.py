"""What differs between the two databases. Each has a module with these functions."""

from pathlib import Path
from typing import Protocol

from django.db import connection

from seneschal.backups import postgresql, sqlite
from seneschal.backups.schema import Schema


class Engine(Protocol):
    def check(self) -> None: ...
    def copy_to(self, path: Path) -> None: ...
    def replace_with(self, backup: Schema) -> None: ...
    def set_aside_for(self, backup: Schema) -> str: ...


def engine() -> Engine:
    if connection.vendor == "postgresql":
        return postgresql
    return sqlite
