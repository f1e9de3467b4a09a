"""A backup a day, made beside the server so that it never holds up a start or a roll."""

import logging
import time
from datetime import timedelta
from threading import Thread

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from campaign.operations.deleting import purge_deleted_campaigns
from seneschal.backups import shelf
from seneschal.backups.errors import explained
from seneschal.backups.saving import back_up
from seneschal.backups.schema import Schema

logger = logging.getLogger(__name__)

DAY = timedelta(days=1)
LOOK_SECONDS = 15 * 60
"""It goes by the clock and not by a day's timer, which would stand still while a laptop sleeps."""


def start() -> None:
    Thread(target=_keep_looking, name="backups", daemon=True).start()


def back_up_if_due() -> None:
    """A failure is logged, and the next look tries again."""
    try:
        with explained():
            if _is_due() and _has_data():
                back_up(shelf.place_for(shelf.Occasion.DAILY))
                shelf.thin_dailies()
    except CommandError as error:
        logger.error("The daily backup failed, and will be tried again. %s", error)
    except Exception:
        # If this got out it would end the thread, and every later backup with it.
        logger.exception("The daily backup failed, and will be tried again.")


def _is_due() -> bool:
    now = timezone.now()
    return not any(now - DAY < each.made <= now for each in shelf.backups(shelf.Occasion.DAILY))


def _has_data() -> bool:
    """Backups of a database that has been lost would in time push out those from before."""
    return Schema(connection).has_data()


def _purge() -> None:
    try:
        purge_deleted_campaigns()
    except Exception:
        logger.exception("Erasing a deleted campaign failed, and will be tried again.")


def _keep_looking() -> None:
    while True:
        back_up_if_due()
        _purge()
        connection.close()
        time.sleep(LOOK_SECONDS)
