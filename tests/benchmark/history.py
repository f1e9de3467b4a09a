"""Lengthens a campaign by copying one year that was really played, in SQL.

Tables and columns are found from the models, so new ones are copied too. What is inside JSON is
copied as it stands, so the copies are as heavy as real history, but wouldn't pass an audit.
"""

from django.apps import apps
from django.db import connection
from django.db.models import F, Max

from campaign.models import Campaign, Change, Entry
from characters.models import Character

ENTRY_NUMBERS = {"number", "root", "parent", "settled_by"}
"""Plain integer columns that hold an entry's number. Years are known by their names."""


def last_ids():
    return {
        model: model._base_manager.aggregate(last=Max("pk"))["last"] or 0
        for model in apps.get_models(include_auto_created=True)
        if model._meta.auto_field
    }


class Year:
    """The rows added between two calls of `last_ids`, in a database with one campaign."""

    def __init__(self, before, after):
        self.spans = {
            model: (last, after[model]) for model, last in before.items() if after[model] > last
        }

    def repeat(self, times):
        with connection.cursor() as cursor:
            for model, span in self.spans.items():
                table, fields = _quoted(model._meta.db_table), model._meta.concrete_fields
                cursor.execute(
                    "WITH RECURSIVE copies(nth) AS "
                    "(SELECT 1 UNION ALL SELECT nth + 1 FROM copies WHERE nth < %s) "
                    f"INSERT INTO {table} ({', '.join(_quoted(each.column) for each in fields)}) "
                    f"SELECT {', '.join(map(self._copy_of, fields))} "
                    f"FROM copies CROSS JOIN {table} WHERE id > %s AND id <= %s",
                    [times, *span],
                )
        last_entry = Entry.objects.latest("pk").number
        Campaign.objects.update(year=F("year") + times, last_entry=last_entry)
        # The knights stand in for their heirs, and so are no older.
        Character.objects.filter(is_knight=True).update(birth_year=F("birth_year") + times)

    def _copy_of(self, field):
        column = _quoted(field.column)
        if field.primary_key or field.is_relation:
            return self._moved(column, field.related_model or field.model)
        if field.name in ENTRY_NUMBERS:
            # With one campaign, an entry's number is also its id.
            return self._moved(column, Entry)
        if field.name == "year" or field.name.endswith("_year"):
            return f"{column} + nth"
        if (field.model, field.name) == (Entry, "about"):
            return self._moved(column, Character)
        if (field.model, field.name) == (Change, "row"):
            cases = (
                f"WHEN '{model._meta.label_lower}' THEN {self._moved(column, model)}"
                for model in self.spans
            )
            return f"CASE model {' '.join(cases)} ELSE {column} END"
        return f"{column} || nth" if field.unique else column

    def _moved(self, column, model):
        """A reference to a row of this year follows it to its copy. Any other stays."""
        first, last = self.spans.get(model, (0, 0))
        return f"{column} + ({column} > {first}) * nth * {last - first}"


def _quoted(name):
    return connection.ops.quote_name(name)
