"""Another campaign, copied from this one, so that only its being another's can be wrong."""

from django.db import connection

from campaign.models import Campaign, Invitation, Seat
from characters.models import Character, Stat
from chronicle.archive.tables import tables

FOREIGN = 500_000_000
MARK = "Outlander"


def copy_campaign(world, original=None):
    """Give each table one more row, whose id is FOREIGN: a copy of the row with this id.

    Where there is none, it is a copy of the player's knight, their seat, or else the newest row.
    """
    usual = {Character: world.knight.pk, Seat: world.player.seat.pk, Campaign: world.id}
    quoted = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in [Invitation, *(table.model for table in tables().values())]:
            table, fields = quoted(model._meta.db_table), model._meta.concrete_fields
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(quoted(each.column) for each in fields)}) "
                f"SELECT {', '.join(map(_copy_of, fields))} FROM {table} WHERE id = COALESCE("
                f"(SELECT id FROM {table} WHERE id = %s), %s, (SELECT MAX(id) FROM {table}))",
                [original, usual.get(model)],
            )


def _copy_of(field):
    column, fields = connection.ops.quote_name(field.column), field.model._meta.concrete_fields
    if field.primary_key:
        return str(FOREIGN)
    if field.is_relation:
        # Nobody is their own parent, or married to themselves.
        first = next(each for each in fields if each.related_model is field.related_model)
        return "NULL" if field.null else str(FOREIGN) if field is first else column
    if field.unique:
        return "NULL" if field.null else f"{column} || 'x'"
    # A stat is found by its name.
    return f"'{MARK}'" if field.name in ("name", "title") and field.model is not Stat else column
