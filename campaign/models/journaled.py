from collections.abc import Mapping
from typing import Any, ClassVar

from django.db import models


class Journaled(models.Model):
    """A row whose game values change only through the journal, so that they have a history.

    Rows that can come and go have a `present` field. Nothing is deleted: undoing the entry that
    added a row makes it absent.
    """

    journaled: ClassVar[tuple[str, ...]]
    tallies: ClassVar[tuple[str, ...]] = ()
    """Running totals. Undoing a change to one takes back the difference, whatever came since."""
    campaign_path: ClassVar[str] = "campaign"

    class Meta:
        abstract = True

    def verify_restoring(self, values: Mapping[str, Any]) -> None:
        """Raise a Refusal if an undo would give this row values that can no longer stand."""
