from typing import Any

from django.core.management.commands import migrate

from seneschal.backups.upgrading import safeguarded


class Command(migrate.Command):
    """Takes the place of Django's, so that nothing can migrate without the safeguards."""

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        to_latest = not options["app_label"]
        with safeguarded(self.stdout.write, to_latest=to_latest):
            super().handle(*args, **options)
