"""Making the data ready to serve."""

from django.core.management import call_command


def open_data() -> None:
    call_command("migrate", interactive=False, verbosity=0)
    call_command("clearsessions")
