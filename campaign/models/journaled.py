from collections.abc import Iterable, Sequence, Set
from typing import Any, ClassVar, Self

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

    @classmethod
    def disagreements(cls, campaign: Any) -> Iterable[str]:
        """For the audit: where a campaign's rows disagree with each other."""
        return ()

    @classmethod
    def verify_restored(cls, rows: Sequence[Self], fields: Set[str]) -> None:
        """Raise a Refusal if an undo has just given these rows values that can no longer stand."""
