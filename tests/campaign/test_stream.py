"""The parts of the live table that need no server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from campaign.models import Audience
from campaign.stream.news import MOST_TO_CATCH_UP, news
from campaign.stream.viewer import MOST_UNSENT, Viewer
from rolls.operations.results import note


def test_a_thread_that_changed_twice_is_sent_once_as_it_stands(gurps):
    after = gurps.campaign.last_entry
    last = note(gurps.gm, gurps.roll(gurps.cadoc, "DX"), "Attempted", "Leap\n\nevent: poll")
    events = news(gurps.id, Audience.TABLE, after, last.number).events
    assert (events.count(b"<article"), events.count(b"\n\n"), b"Leap" in events) == (1, 1, True)


def test_a_page_far_behind_or_ahead_of_the_log_fetches_itself_afresh(gurps):
    for after, up_to in [(0, MOST_TO_CATCH_UP + 1), (9, 3)]:
        assert news(gurps.id, Audience.TABLE, after, up_to).events.startswith(b"event: behind")


def test_a_slow_viewer_is_dropped_and_never_sent_a_log_with_a_gap():
    async def received(sent):
        viewer = Viewer(1, "Sam", Audience.TABLE, 0)
        for _ in range(sent):
            viewer.send(b".")
        viewer.close()
        return b"".join([events async for events in viewer])

    # A loop of its own, on its own thread, because Playwright keeps one running on this one.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, received(MOST_UNSENT)).result() == b"." * MOST_UNSENT
        assert thread.submit(asyncio.run, received(MOST_UNSENT + 5)).result() == b""
