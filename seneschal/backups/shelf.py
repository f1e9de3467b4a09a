"""The backups that Seneschal makes by itself: where they are, and which of them stay."""

import re
import shlex
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

DAYS, WEEKS, MONTHS = 7, 8, 12
_STAMP = "%Y-%m-%d-%H%M%S"


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(Occasion)})(?:-(\w+))?\.zip")


class Shelved(NamedTuple):
    made: datetime
    path: Path
    occasion: str
    schema: str | None


def folder() -> Path:
    return Path(settings.DATA, "backups")


def place_for(occasion: Occasion, ending: str = ".zip") -> Path:
    """A name that nothing has yet."""
    folder().mkdir(mode=0o700, exist_ok=True)
    moment = timezone.now()
    while (path := folder() / f"{moment:{_STAMP}}-{occasion}{ending}").exists():
        moment += timedelta(seconds=1)
    return path


def backups(occasion: Occasion | None = None) -> list[Shelved]:
    """Oldest first. A file with any other name is someone else's, and is never touched."""
    found = []
    for path in folder().glob("*.zip"):
        if (name := _NAME.fullmatch(path.name)) and occasion in (None, name[2]):
            with suppress(ValueError):
                made = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC)
                found.append(Shelved(made, path, name[2], name[3]))
    return sorted(found)


def restore_command(occasion: Occasion | None = None) -> str:
    """For the newest backup, leaving out data that someone chose to replace."""
    found = [each.path for each in backups(occasion) if each.occasion != Occasion.RESTORE]
    return f"seneschal restore {shlex.quote(str(found[-1])) if found else 'FILE'}"


def thin_dailies() -> None:
    """Call it only once a new one has been verified.

    Days, weeks and months count only if they have a backup, so none goes merely by growing old.
    """
    # One dated in the future is from a clock that was wrong, and mustn't crowd out the others.
    dailies = [each for each in backups(Occasion.DAILY) if each.made <= timezone.now()]
    kept = {
        *_last_of_each(dailies, lambda made: made.date())[-DAYS:],
        *_last_of_each(dailies, lambda made: made.isocalendar()[:2])[-WEEKS:],
        *_last_of_each(dailies, lambda made: (made.year, made.month))[-MONTHS:],
        *_last_of_each(dailies, lambda made: made.year),
    }
    _remove(set(dailies) - kept)


def thin_upgrades(schema: str) -> None:
    """An upgrade that fails at every start leaves its first backup and its latest, not hundreds."""
    _remove([each for each in backups(Occasion.UPGRADE) if each.schema == schema][1:-1])


def _last_of_each(shelved: list[Shelved], period: Callable[[datetime], object]) -> list[Shelved]:
    return list({period(each.made): each for each in shelved}.values())


def _remove(shelved: Iterable[Shelved]) -> None:
    for each in shelved:
        each.path.unlink(missing_ok=True)
