"""Who has a page open, when their streams are spread over several processes."""

import time
from collections.abc import Set
from datetime import timedelta
from typing import NamedTuple
from uuid import uuid4

from django.db.models.functions import Now

from campaign.stream.models import RollCall

RENEW_SECONDS = 4
LASTS = timedelta(seconds=10)


class Present(NamedTuple):
    """One open stream."""

    campaign: int
    name: str
    browser: int
    since: float


class Register:
    """Times are the database's, because several machines' clocks may disagree."""

    def __init__(self) -> None:
        self._process = uuid4()
        self._signed: Set[Present] = set()
        self._signed_at = 0.0

    def exchange(self, here: Set[Present]) -> set[Present]:
        """Say who is on this process, and learn who is on the others."""
        is_due = time.monotonic() - self._signed_at > RENEW_SECONDS
        if here != self._signed or (here and is_due):
            self._sign(here)
        others = RollCall.objects.filter(expires__gt=Now()).exclude(process=self._process)
        lists = others.values_list("present", flat=True)
        return {Present(*each) for present in lists for each in present}

    def _sign(self, here: Set[Present]) -> None:
        values = {"present": list(here), "expires": Now() + LASTS}
        if not RollCall.objects.filter(process=self._process).update(**values):
            RollCall.objects.filter(expires__lte=Now()).delete()
            RollCall.objects.create(process=self._process, **values)
        self._signed, self._signed_at = here, time.monotonic()
