from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """An id or entry number short enough for any database's integers."""

    regex = "[0-9]{1,9}"
