import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from campaign.models import Audience

HANDOVER = "seneschal.viewer"
"""The key in a request's ASGI scope where the view leaves a viewer for the server to keep."""

MOST_UNSENT = 100


@dataclass(eq=False)
class Viewer:
    """One open stream. Sending to it never waits, so a slow connection delays nobody."""

    campaign: int
    name: str
    audience: Audience
    cursor: int
    browser: int = 0
    """The same for all the tabs of one browser, or 0 if it didn't say."""
    since: float = field(default_factory=time.monotonic)
    closed: bool = False
    _unsent: list[bytes] = field(default_factory=list)
    _waiting: asyncio.Future[None] | None = None

    def send(self, events: bytes) -> None:
        if len(self._unsent) >= MOST_UNSENT:
            # The page reconnects from the last entry that it really got.
            self._unsent.clear()
            self.close()
        elif not self.closed:
            self._unsent.append(events)
            self._stir()

    def close(self) -> None:
        self.closed = True
        self._stir()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while self._unsent or not self.closed:
            if self._unsent:
                events = b"".join(self._unsent)
                self._unsent.clear()
                yield events
            else:
                # An `Event` does the same, a good deal slower when there are 500 of them.
                self._waiting = asyncio.get_running_loop().create_future()
                await self._waiting

    def _stir(self) -> None:
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)
