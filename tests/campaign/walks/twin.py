"""Another campaign, made as a copy of this one, so that only its being another's can be wrong."""

from django.db import connection
from django.db.models import Max

from campaign.models import Campaign, Change, Invitation, Seat
from characters.models import Character, Stat
from chronicle.archive.tables import tables

FOREIGN = 500_000_000
MARK = "Outlander"
_MARKED = {"name", "title"}


def copy_campaign(world, original=None):
    """In each table, the copy of the row whose id is `original` gets the id FOREIGN.

    With no original, it is the copy of the player's knight, their seat, or else the newest row.
    """
    paths = {table.model: table.campaign_path for table in tables().values()}
    paths[Invitation] = "campaign"
    del paths[Change]
    rows = {model: model._base_manager.filter(**{path: world.id}) for model, path in paths.items()}
    usual = {Character: world.knight.pk, Seat: world.player.seat.pk}
    shifts = {
        model: FOREIGN - (original or usual.get(model) or _newest(rows[model])) for model in rows
    }
    shifts[Campaign] = FOREIGN - world.id
    quoted = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in rows:
            table, fields = quoted(model._meta.db_table), model._meta.concrete_fields
            ids, values = rows[model].values("pk").query.sql_with_params()
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(quoted(each.column) for each in fields)}) "
                f"SELECT {', '.join(_copy_of(each, shifts) for each in fields)} "
                f"FROM {table} WHERE id IN ({ids})",
                values,
            )


def _newest(rows):
    return rows.aggregate(last=Max("pk", default=0))["last"]


def _copy_of(field, shifts):
    column = connection.ops.quote_name(field.column)
    if field.primary_key or field.is_relation:
        shift = shifts.get(field.related_model or field.model)
        return f"{column} + {shift}" if shift else "NULL"
    if field.unique:
        return "NULL" if field.null else f"{column} || 'x'"
    # A stat is found by its name.
    if field.name in _MARKED and field.model is not Stat:
        return f"'{MARK}' || id"
    return column
