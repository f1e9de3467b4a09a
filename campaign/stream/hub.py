"""Keeps this process's viewers up to date, with no broker: the numbered log is the queue."""

import asyncio
import contextlib
import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import starmap
from typing import TypeVar

from django.db import connection

from campaign.models import Audience, Campaign
from campaign.stream.bell import bell
from campaign.stream.news import News, event, news
from campaign.stream.viewer import Viewer

logger = logging.getLogger(__name__)

T = TypeVar("T")

POLL_SECONDS = 0.1
"""How soon an entry written by another process is noticed."""
ROLL_CALL_SECONDS = 0.5
HEARTBEAT_SECONDS = 15
LIFETIME_SECONDS = 600
"""A stream is then authorised again, which ends those of people who have signed out."""
STREAMS_PER_BROWSER = 3
"""A browser has six connections to a server, and a roll needs one. Further tabs poll."""

RECONNECT = event("reconnect")

Place = tuple[int, Audience, int]
"""A campaign, an audience and a cursor. Viewers in one place get the same bytes."""


class Hub:
    def __init__(self) -> None:
        self._viewers: set[Viewer] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._woken = asyncio.Event()
        self._written: dict[int, int] = {}
        self._comings_and_goings: set[int] = set()
        self._reader = ThreadPoolExecutor(1, "hub")

    def wake(self, campaign: int, last_entry: int) -> None:
        """Tell of a commit. This is the one method that other threads may call."""
        if self._loop and self._viewers:
            self._loop.call_soon_threadsafe(self._note_written, campaign, last_entry)

    @contextlib.contextmanager
    def watching(self, viewer: Viewer) -> Iterator[None]:
        tabs = sum(other.browser == viewer.browser for other in self._viewers)
        if viewer.browser and tabs >= STREAMS_PER_BROWSER:
            viewer.send(event("poll"))
            viewer.close()
        else:
            self._viewers.add(viewer)
            self._comings_and_goings.add(viewer.campaign)
            self._woken.set()
        try:
            yield
        finally:
            if viewer in self._viewers:
                self._viewers.remove(viewer)
                self._comings_and_goings.add(viewer.campaign)

    def close_all(self) -> None:
        for viewer in self._viewers:
            viewer.close()

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        bell.listener = self.wake
        await asyncio.gather(self._deliver(), self._poll(), self._keep_company())

    def _note_written(self, campaign: int, last_entry: int) -> None:
        if last_entry > self._written.get(campaign, 0):
            self._written[campaign] = last_entry
            self._woken.set()

    async def _deliver(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            behind: dict[Place, list[Viewer]] = defaultdict(list)
            for viewer in self._viewers:
                if viewer.cursor < self._written.get(viewer.campaign, 0):
                    behind[viewer.campaign, viewer.audience, viewer.cursor].append(viewer)
            if not behind:
                continue
            wanted = [(*place, self._written[place[0]]) for place in behind]
            found = await self._read(starmap(news, wanted))
            if found is None:
                await asyncio.sleep(1)
                self._woken.set()
                continue
            for viewers, latest in zip(behind.values(), found, strict=True):
                _tell(viewers, latest)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if watched := {viewer.campaign for viewer in self._viewers}:
                latest = Campaign.objects.filter(pk__in=watched).values_list("pk", "last_entry")
                for campaign, last_entry in await self._read(latest) or ():
                    self._note_written(campaign, last_entry)

    async def _keep_company(self) -> None:
        """Tell each table who is there: when that changes, and now and then as a heartbeat."""
        last_heartbeat = time.monotonic()
        while True:
            await asyncio.sleep(ROLL_CALL_SECONDS)
            now = time.monotonic()
            if heartbeat := now - last_heartbeat >= HEARTBEAT_SECONDS:
                last_heartbeat = now
            tables = defaultdict(list)
            for viewer in self._viewers:
                if now - viewer.since > LIFETIME_SECONDS:
                    _send_back(viewer)
                elif heartbeat or viewer.campaign in self._comings_and_goings:
                    tables[viewer.campaign].append(viewer)
            self._comings_and_goings.clear()
            for viewers in tables.values():
                here = event("here", sorted({viewer.name for viewer in viewers}))
                for viewer in viewers:
                    viewer.send(here)

    async def _read(self, query: Iterable[T]) -> list[T] | None:
        """Run a lazy query off the event loop. A failure gives None, and the caller tries again."""
        return await asyncio.get_running_loop().run_in_executor(self._reader, _attempt, query)


def _attempt(query: Iterable[T]) -> list[T] | None:
    try:
        return list(query)
    except Exception:
        # If this got out it would end the hub, and with it every table's live updates.
        logger.exception("Could not read the log for the live table.")
        connection.close()
        return None


def _tell(viewers: list[Viewer], latest: News) -> None:
    for viewer in viewers:
        if latest.reseats:
            _send_back(viewer)
        else:
            viewer.cursor = latest.cursor
            if latest.events:
                viewer.send(latest.events)


def _send_back(viewer: Viewer) -> None:
    """Have a page connect again, so that the view decides afresh what it may see."""
    viewer.send(RECONNECT)
    viewer.close()


hub = Hub()
