"""The one archive that this server is moving, so that its page can ask how far it has got."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

from chronicle.archive.layout import Progress
from rulebook.refusal import Refusal


class Stage(NamedTuple):
    stage: str
    done: int
    total: int


_moving = Lock()
_stages: dict[int, Stage] = {}


@contextmanager
def job_for(user: int) -> Iterator[Progress]:
    """One at a time, because each keeps one of the server's few threads for many seconds."""
    if not _moving.acquire(blocking=False):
        raise Refusal("Another archive is being made or read. Try again in a minute.")
    try:
        _stages[user] = Stage("Starting", 0, 1)
        yield lambda *stage: _stages.update({user: Stage(*stage)})
    finally:
        _stages.clear()
        _moving.release()


def stage_for(user: int) -> Stage | None:
    return _stages.get(user)
