"""The one archive that this process is moving, so that its page can ask how far it has got."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

from chronicle.archive.layout import Progress
from rulebook.refusal import Refusal

FORGOTTEN_AFTER_SECONDS = 600


class Stage(NamedTuple):
    stage: str
    done: int
    total: int


_moving = Lock()


@contextmanager
def job_for(user: int) -> Iterator[Progress]:
    """One at a time, because each keeps one of the process's few threads for many seconds."""
    stages, key = _stages(), str(user)
    if not _moving.acquire(blocking=False):
        raise Refusal("Another archive is being made or read. Try again in a minute.")
    try:
        stages.set(key, Stage("Starting", 0, 1))
        yield lambda *stage: stages.set(key, Stage(*stage))
    finally:
        _moving.release()
        stages.delete(key)


def stage_for(user: int) -> Stage | None:
    stage: Stage | None = _stages().get(str(user))
    return stage


def _stages() -> FileBasedCache:
    """Files, since any worker may be asked, and the job's transaction would hide a row from it."""
    return FileBasedCache(str(settings.DATA / "progress"), {"TIMEOUT": FORGOTTEN_AFTER_SECONDS})
