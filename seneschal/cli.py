"""The `seneschal` command."""

import argparse
import os
import socket
from collections.abc import Sequence
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.utils.module_loading import import_string

from seneschal import data_folder, network


def main(arguments: Sequence[str] | None = None) -> None:
    asked = _parser().parse_args(arguments)
    os.environ["DJANGO_SETTINGS_MODULE"] = "seneschal.settings.served"
    if asked.demo:
        os.environ["SENESCHAL_DATA"] = str(data_folder.location() / "demo")
    if asked.command:
        _load_django()
        execute_from_command_line(["seneschal", asked.command])
        return

    # The port comes first, so that a second start stops before it touches the first one's data.
    listener = network.listen(asked.port, lan=asked.lan)
    if asked.lan:
        _answer_on_the_lan(listener)
    _load_django()
    # By name, because it imports models, and those can't be imported until Django is set up.
    import_string("seneschal.startup.serve")(listener, with_demo=asked.demo, lan=asked.lan)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="seneschal",
        description="Serve King Arthur Pendragon campaigns.",
        epilog="Data is kept in SENESCHAL_DATA, or else in this platform's usual place.",
    )
    parser.add_argument(
        "command", nargs="?", choices=["audit"], help="check every sheet against its history"
    )
    parser.add_argument("--port", type=_port, default=8000, help="8000 unless given")
    parser.add_argument("--lan", action="store_true", help="serve the phones at the table too")
    parser.add_argument("--demo", action="store_true", help="use the sample campaigns")
    parser.add_argument("--version", action="version", version=version("seneschal"))
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _answer_on_the_lan(listener: socket.socket) -> None:
    if not (addresses := network.lan_addresses()):
        raise SystemExit("This machine is on no network. Join the table's Wi-Fi, and start again.")
    name = socket.gethostname()
    hosts = [*addresses, name, f"{name}.local", os.environ.get("SENESCHAL_HOSTS", "")]
    os.environ["SENESCHAL_HOSTS"] = ",".join(hosts)
    os.environ.setdefault("SENESCHAL_URL", f"http://{addresses[0]}:{listener.getsockname()[1]}")


def _load_django() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise SystemExit(str(error)) from error
    except OSError as error:
        raise SystemExit(f"The data folder can't be used: {error}") from error
