from django.db import models


class RollCall(models.Model):
    """The streams that one process holds, for the others to read. It lapses if that one dies."""

    process = models.UUIDField(primary_key=True)
    present = models.JSONField()
    expires = models.DateTimeField()
