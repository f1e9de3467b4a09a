"""The `seneschal` command."""

import argparse
import json
import os
import socket
from collections.abc import Sequence
from importlib.metadata import version
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError
from django.utils.module_loading import import_string

from campaign import limits
from characters.importers import read_sheets, text_of
from rulebook.refusal import Refusal
from seneschal import data_folder, network

MOST_WORKERS = 64
COMMANDS = {
    "audit": "check every sheet against its history",
    "backup": "copy all the data to FILE, while people play",
    "restore": "bring back the backup in FILE",
    "check": "check the settings, with --deploy for the internet",
    "export": "save one campaign as an archive",
    "import": "add the campaign in an archive",
    "reset-password": "print a link that sets a new password for an account",
}
"""Each is a Django management command, and reads its own arguments."""


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    asked, handed_on = parser.parse_known_args(arguments)
    if handed_on and asked.command not in COMMANDS:
        parser.error(f"unrecognized arguments: {' '.join(handed_on)}")
    if asked.command == "read-sheet":
        _read_sheet(asked.file)
        return
    try:
        _run(asked, handed_on)
    except OperationalError as error:
        raise SystemExit(f"The database can't be used: {error}") from error


def _run(asked: argparse.Namespace, handed_on: list[str]) -> None:
    # The database holds live sessions, and its folder may be one that others on this machine read.
    os.umask(0o077)
    os.environ["DJANGO_SETTINGS_MODULE"] = "seneschal.settings.served"
    if asked.demo:
        _keep_the_demo_apart()
    if asked.command:
        _load_django()
        execute_from_command_line(["seneschal", asked.command.replace("-", "_"), *handed_on])
        return

    # The port comes first, so that a second start stops before it touches the first one's data.
    listener = network.listen(network.EVERYWHERE if asked.lan else str(asked.host), asked.port)
    network.allow_many_connections()
    if asked.lan:
        _answer_on_the_lan(listener)
    else:
        _answer_to(urlsplit(network.address_of(listener)).netloc.rpartition(":")[0])
    _load_django()
    # By name, because it imports models, and those can't be imported until Django is set up.
    serve = import_string("seneschal.startup.serve")
    serve(listener, with_demo=asked.demo, lan=asked.lan, processes=asked.workers)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="seneschal",
        description="Serve King Arthur Pendragon campaigns.",
        epilog="Data is kept in SENESCHAL_DATA, or else in this platform's usual place.",
    )
    parser.add_argument("--port", type=_port, default=8000, help="8000 unless given")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--lan", action="store_true", help="serve the phones at the table too")
    where.add_argument(
        "--host", type=ip_address, default=network.LOOPBACK, help="the IP address to listen on"
    )
    parser.add_argument("--workers", type=_workers, default=1, help="how many processes serve")
    parser.add_argument("--demo", action="store_true", help="use the sample campaigns")
    parser.add_argument("--version", action="version", version=version("seneschal"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, add_help=False, allow_abbrev=False)
        command.add_argument("--demo", action="store_true", default=argparse.SUPPRESS)
    reader = commands.add_parser("read-sheet", help="print what an import would make of FILE")
    reader.add_argument("file", type=Path, metavar="FILE", help="text, CSV or GCS")
    return parser


def _read_sheet(path: Path) -> None:
    try:
        with path.open("rb") as file:
            readings = read_sheets(text_of(file.read(limits.SHEET_BYTES + 1)))
    except OSError as error:
        raise SystemExit(f"{path}: {error.strerror}") from error
    except Refusal as refusal:
        raise SystemExit(f"{path}: {refusal}") from refusal
    people = [reading.to_json() for reading in readings]
    print(json.dumps(people if len(people) > 1 else people[0], indent=2))


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _workers(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_WORKERS):
        raise argparse.ArgumentTypeError(f"there can be from 1 to {MOST_WORKERS} workers")
    return int(text)


def _keep_the_demo_apart() -> None:
    os.environ["SENESCHAL_DATA"] = str(data_folder.location() / "demo")
    os.environ["DATABASE_URL"] = os.environ.get("SENESCHAL_DEMO_DATABASE_URL", "")
    os.environ.pop("SENESCHAL_SECRET_KEY", None)


def _answer_on_the_lan(listener: socket.socket) -> None:
    if not (addresses := network.lan_addresses()):
        raise SystemExit("This machine is on no network. Join the table's Wi-Fi, and start again.")
    name = socket.gethostname()
    _answer_to(*addresses, name, f"{name}.local")
    os.environ.setdefault("SENESCHAL_URL", f"http://{addresses[0]}:{listener.getsockname()[1]}")


def _answer_to(*hosts: str) -> None:
    os.environ["SENESCHAL_HOSTS"] = ",".join([*hosts, os.environ.get("SENESCHAL_HOSTS", "")])


def _load_django() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise SystemExit(str(error)) from error
    except OSError as error:
        raise SystemExit(f"The data folder can't be used: {error}") from error
