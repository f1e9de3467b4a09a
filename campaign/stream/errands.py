import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

logger = logging.getLogger(__name__)

T = TypeVar("T")

QUIET_SECONDS = 60


class Errands:
    """Work on the database for the event loop, on a thread and a connection of its own."""

    def __init__(self, purpose: str) -> None:
        self._purpose = purpose
        self._thread = ThreadPoolExecutor(1, "hub")
        self._quiet_until = 0.0

    async def run(self, errands: Iterable[Callable[[], T]]) -> list[T | None]:
        """One that fails gives None and spoils no other. The caller tries it again later."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, list, map(self._attempt, errands))

    def _attempt(self, errand: Callable[[], T]) -> T | None:
        try:
            return errand()
        except Exception:
            # If this got out it would end the hub, and with it every table's live updates.
            # While the database is down it happens many times a second.
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + QUIET_SECONDS
                logger.exception("Could not %s.", self._purpose)
            connection.close()
            return None
