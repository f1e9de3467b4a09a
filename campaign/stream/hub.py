"""Keeps this process's viewers up to date, with no broker: the numbered log is the queue."""

import asyncio
import contextlib
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain

from campaign.models import Audience, Campaign
from campaign.stream.bell import bell
from campaign.stream.errands import Errands
from campaign.stream.news import News, event, news
from campaign.stream.presence import Present, Register
from campaign.stream.viewer import Viewer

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
        self._stopping = False
        self._elsewhere: set[Present] = set()
        self._reader = Errands("read the log for the live table")

    def wake(self, campaign: int, last_entry: int) -> None:
        """Tell of a commit. This is the one method that other threads may call."""
        if self._loop and self._viewers:
            self._loop.call_soon_threadsafe(self._note_written, campaign, last_entry)

    @contextlib.contextmanager
    def watching(self, viewer: Viewer) -> Iterator[None]:
        tabs = sum(other.browser == viewer.browser for other in self._everyone())
        if self._stopping:
            viewer.close()
        elif viewer.browser and tabs >= STREAMS_PER_BROWSER:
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
        """And any that is still being authorised, which would otherwise hold up the stop."""
        self._stopping = True
        for viewer in self._viewers:
            viewer.close()

    async def run(self, *, alone: bool) -> None:
        """Unless this process is `alone`, it asks the database who is on the others."""
        self._loop = asyncio.get_running_loop()
        bell.listener = self.wake
        chores = [self._deliver(), self._poll(), self._keep_company()]
        await asyncio.gather(*chores, *([] if alone else [self._compare_notes()]))

    def _everyone(self) -> Iterator[Viewer | Present]:
        return chain(self._viewers, self._elsewhere)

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
            found = await self._reader.run(
                [partial(news, *place, self._written[place[0]]) for place in behind]
            )
            for place, latest in zip(behind, found, strict=True):
                if latest:
                    _tell(behind[place], latest)
                else:
                    # The next poll finds it again. Until then, other tables don't wait on it.
                    self._written.pop(place[0], None)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if watched := {viewer.campaign for viewer in self._viewers}:
                (latest,) = await self._reader.run([partial(_last_entries, watched)])
                for campaign, last_entry in latest or ():
                    self._note_written(campaign, last_entry)

    async def _compare_notes(self) -> None:
        # This writes, and so may wait for a lock. No roll's delivery must wait behind it.
        register, errands = Register(), Errands("tell the other processes who is here")
        while True:
            await asyncio.sleep(ROLL_CALL_SECONDS)
            here = {Present(v.campaign, v.name, v.browser, v.since) for v in self._viewers}
            (elsewhere,) = await errands.run([partial(register.exchange, here)])
            if elsewhere is not None:
                self._comings_and_goings |= {each.campaign for each in elsewhere ^ self._elsewhere}
                self._elsewhere = elsewhere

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
            names = defaultdict(set)
            for each in self._everyone():
                names[each.campaign].add(each.name)
            for campaign, viewers in tables.items():
                here = event("here", sorted(names[campaign]))
                for viewer in viewers:
                    viewer.send(here)


def _last_entries(campaigns: set[int]) -> list[tuple[int, int]]:
    return list(Campaign.objects.filter(pk__in=campaigns).values_list("pk", "last_entry"))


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
