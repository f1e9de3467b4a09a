"""Which migrations a database has had, and so which release's tables it holds."""

import zlib

from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from seneschal.backups.errors import Newer

FIRST = ("campaign", "0001_initial")
HISTORY: type[Model] = MigrationRecorder.Migration


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.database = database
        self._loader = loader = MigrationExecutor(database).loader
        self.applied = set(loader.applied_migrations)
        squashed = {key for each in loader.replacements.values() for key in each.replaces}
        self._unknown = self.applied - loader.disk_migrations.keys() - squashed

    @property
    def is_seneschals(self) -> bool:
        return FIRST in self.applied

    @property
    def is_behind(self) -> bool:
        return not self._loader.graph.nodes.keys() <= self.applied

    @property
    def unknown_migration(self) -> str:
        return ".".join(min(self._unknown, default=()))

    @property
    def mark(self) -> str:
        """The same for any two databases that have had the same migrations."""
        return f"{zlib.crc32(repr(sorted(self.applied)).encode()):08x}"

    def refuse_unknown(self) -> None:
        if self._unknown and self.is_seneschals:
            raise Newer(self.unknown_migration)
        if self._unknown:
            raise CommandError("That database is another program's. Give Seneschal its own.")

    def has_data(self) -> bool:
        if not self.is_seneschals:
            return False
        # In SQL, because today's models may not fit these tables.
        with self.database.cursor() as cursor:
            cursor.execute("SELECT 1 FROM campaign_user UNION SELECT 1 FROM campaign_campaign")
            return bool(cursor.fetchone())

    def migrations(self) -> list[Migration]:
        """Those that it has had, in an order that they can be applied in."""
        graph = self._loader.graph
        keys = (key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf))
        return [self._loader.get_migration(*k) for k in dict.fromkeys(keys) if k in self.applied]

    def models(self, *, with_joins: bool = True) -> list[type[Model]]:
        """The models as those migrations left them."""
        nodes = [(each.app_label, each.name) for each in self.migrations()]
        apps = self._loader.graph.make_state(nodes).apps
        models = apps.get_models(include_auto_created=with_joins)
        return [each for each in models if each._meta.managed and not each._meta.proxy]
