"""Builds the new, long and huge campaigns, each in a data folder of its own."""

from django.core.management import call_command
from django.db import connection, transaction

from tests.benchmark.history import Year, last_ids
from tests.benchmark.world import World

YEARS = {"huge": 800, "long": 80}
NEW_ENTRIES = 100
ENTRIES_AN_ADVENTURE = 425
NPCS_BY_ADVENTURE = (2, 2, 3)


def begin(seed, *folders):
    """Play the new campaign in the folder in use, and copy it to these."""
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        world = World(seed)
        world.ride(NEW_ENTRIES - world.campaign.last_entry)
    _copy_to(folders)
    return world


def lengthen(world, folders):
    """Play one full year, and repeat it in each of these. The last must be the one in use."""
    with transaction.atomic():
        world.players.append(world.seat_player())
        world.end_year()
        before = last_ids()
        for npcs in NPCS_BY_ADVENTURE:
            world.ride(ENTRIES_AN_ADVENTURE, npcs)
            world.end_adventures()
        world.end_year()
    year, luck = Year(before, last_ids()), world.chance.getstate()
    _copy_to(folders[:-1])
    for folder in folders:
        use(folder)
        # So that long is the same campaign whether or not huge was made.
        world.chance.setstate(luck)
        # While any key dangles, SQLite scans whole tables for each row that is added.
        with connection.constraint_checks_disabled(), transaction.atomic():
            # The first year, the one that is copied and the present one are really played.
            year.repeat(YEARS[folder.name] - 3)
            world.ride(NEW_ENTRIES)


def use(folder):
    """Point this process at a campaign's database."""
    connection.close()
    connection.settings_dict["NAME"] = _database_in(folder)
    with connection.cursor() as cursor:
        # For setting the scene only. The servers keep their own settings.
        cursor.execute("PRAGMA synchronous=OFF")
        cursor.execute("PRAGMA cache_size=-200000")


def _copy_to(folders):
    for folder in folders:
        folder.mkdir()
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(_database_in(folder))])


def _database_in(folder):
    return folder / connection.settings_dict["NAME"].name
