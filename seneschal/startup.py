"""What every start does. Each step is safe to repeat."""

import socket

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from campaign.models import User
from seneschal import demo, network, server, static_files, workers
from seneschal.backups import daily
from seneschal.backups.errors import explained
from seneschal.backups.opening import open_data
from seneschal.models import SignInLink
from seneschal.settings.environment import env
from seneschal.stopping import stop


def serve(listener: socket.socket, *, with_demo: bool, lan: bool, processes: int) -> None:
    try:
        with explained():
            open_data()
            # WhiteNoise looks for files once, as the application is built.
            static_files.collect()
            links = demo.links() if with_demo else _owners_link()
    except CommandError as error:
        raise SystemExit(str(error)) from error
    connection.close()
    if env("SENESCHAL_DAILY_BACKUPS"):
        daily.start()

    address = settings.PUBLIC_URL or network.address_of(listener)
    print(f"Data folder: {settings.DATA}")
    print(f"Listening on port {listener.getsockname()[1]}")
    if lan:
        segno.make_qr(address).terminal(compact=True)
    for label, path in links.items():
        print(f"{label}: {address}{path}")

    stop.listen()
    print(f"Seneschal is at {address}/ (Ctrl-C stops it)", flush=True)
    if processes > 1:
        workers.supervise(listener, processes)
    else:
        server.serve_django(listener, alone=True)


def _owners_link() -> dict[str, str]:
    if User.objects.filter(is_superuser=True).exists():
        return {}
    return {"Create the owner's account": SignInLink.objects.issue(None)}
