"""The real `seneschal` command, running on loopback."""

import os
import re
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import databases

_EACH_SERVERS_OWN = ("secret-key", "backups")


class Server:
    """Unless it is `brand_new`, an empty folder gets a copy of what a first start would make."""

    def __init__(self, data, *arguments, brand_new=False, **variables):
        self.data, self.arguments, self.variables, self.port = data, arguments, variables, 0
        self.errors = data.parent / f"{data.name}.errors"
        if not (brand_new or databases.CLUSTER or data.exists()):
            started = _started_once(*{"--demo"}.intersection(arguments))
            shutil.copytree(started.name, data, ignore=shutil.ignore_patterns(*_EACH_SERVERS_OWN))

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        """Start, on the same port as before if it has run already."""
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command(*self.arguments, "--port", str(self.port)),
                env=environment(self.data) | self.variables,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if found := re.match(r"Seneschal is at (\S+)/", line):
                self.url = found[1]
                self.port = int(re.search(r"Listening on port (\d+)", self.printed)[1])
                return self
        raise RuntimeError(f"The server didn't start:\n{self.errors.read_text()}")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.communicate(timeout=20)

    def link(self, label):
        return re.search(rf"^{label}: (\S+)$", self.printed, re.MULTILINE)[1]

    def run(self, *arguments):
        """Another `seneschal` command, on the same data."""
        return run(self.data, *self.arguments, *arguments, **self.variables)


@cache
def _started_once(*arguments):
    folder = TemporaryDirectory(prefix="seneschal-tests-")
    with Server(Path(folder.name), *arguments, SENESCHAL_DAILY_BACKUPS="off") as server:
        server.errors.unlink()
    return folder


def run(data, *arguments, **variables):
    return subprocess.run(
        command(*arguments),
        env=environment(data) | variables,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def command(*arguments):
    return [sys.executable, "-m", "seneschal", *arguments]


def environment(data):
    return os.environ | {
        # Where this is set, each of the tests' many starts would compile Django afresh.
        "PYTHONDONTWRITEBYTECODE": "",
        "SENESCHAL_DATA": str(data),
        "DATABASE_URL": databases.url_for(data),
        "SENESCHAL_DEMO_DATABASE_URL": databases.url_for(data / "demo"),
    }
