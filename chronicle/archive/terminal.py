"""What the two archive commands share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper

from chronicle.archive.layout import Progress
from rulebook.refusal import Refusal


@contextmanager
def reporting_to(output: OutputWrapper) -> Iterator[Progress]:
    """A terminal's line is written over as it goes. A log gets a line as each stage ends."""
    # The command may be the first thing run after an upgrade.
    call_command("migrate", interactive=False, verbosity=0)

    def show(stage: str, done: int, total: int) -> None:
        if done == total or output.isatty():
            ending = "\n" if done == total else "\r"
            output.write(f"{stage}: {done / total:.0%}", ending=ending)
            output.flush()

    try:
        yield show
    except (Refusal, OSError) as error:
        raise CommandError(str(error)) from error
