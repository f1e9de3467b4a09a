"""The index of the log. All of it is worked out from the journal, and again if it is deleted."""

from django.db import models

from campaign.models import Audience, Campaign, Seat


class Bookmark(models.Model):
    """How far the index has read. Deleting it deletes the index."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    number = models.PositiveIntegerField(default=0)


class Posting(models.Model):
    """Which entries have a term, among one block of numbers."""

    bookmark = models.ForeignKey(Bookmark, models.CASCADE, "+", db_index=False)
    # Bytes, because every database sorts those alike, and so a prefix is a range.
    term = models.BinaryField()
    block = models.PositiveIntegerField()
    audience = models.PositiveSmallIntegerField(choices=Audience)
    bits = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["bookmark", "term", "block", "audience"], name="one_posting_a_block"
            ),
        ]


class Tally(models.Model):
    """What one seat's dice have shown in an adventure, a year or the campaign."""

    bookmark = models.ForeignKey(Bookmark, models.CASCADE, "+", db_index=False)
    scope = models.CharField(max_length=30)
    seat = models.ForeignKey(Seat, models.CASCADE, "+", db_index=False)
    typed = models.BooleanField()
    audience = models.PositiveSmallIntegerField(choices=Audience)
    counts = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["bookmark", "scope", "seat", "typed", "audience"], name="one_tally_a_scope"
            ),
        ]
