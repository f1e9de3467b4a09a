"""What every start does. Each step is safe to repeat."""

import gc
import socket

import segno
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

from campaign.models import User
from seneschal import demo, server, static_files
from seneschal.backups.opening import open_data
from seneschal.models import SignInLink


def serve(listener: socket.socket, *, with_demo: bool, lan: bool) -> None:
    open_data()
    # WhiteNoise looks for files once, as the application is built.
    static_files.collect()
    application = get_wsgi_application()
    links = demo.links() if with_demo else _owners_link()
    connection.close()

    address = settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
    print(f"Data folder: {settings.DATA}")
    if lan:
        segno.make_qr(address).terminal(compact=True)
    for label, path in links.items():
        print(f"{label}: {address}{path}")
    print(f"Seneschal is at {address}/ (Ctrl-C stops it)", flush=True)

    # What is loaded by now stays for good, so the collector need never walk it again.
    gc.freeze()
    server.run(application, listener)


def _owners_link() -> dict[str, str]:
    if User.objects.filter(is_superuser=True).exists():
        return {}
    return {"Create the owner's account": SignInLink.objects.issue(None)}
