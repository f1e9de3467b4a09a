import argparse
import os
import resource
import tempfile
from importlib import import_module
from pathlib import Path

import django

from tests.server import environment


def positive(text):
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


def main(folder):
    parser = argparse.ArgumentParser(prog="python -m tests.load")
    parser.add_argument("--tables", type=positive, default=100, help="each has five viewers")
    parser.add_argument("--rate", type=positive, default=25, help="rolls a second, in all")
    parser.add_argument("--seconds", type=positive, default=300)
    parser.add_argument("--workers", type=positive, default=1)
    parser.add_argument("--streams-only", action="store_true", help="no page fetches itself again")
    asked = parser.parse_args()

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    # As in the tests, none of the settings of anyone's real server.
    for name in [name for name in os.environ if name.startswith("SENESCHAL_")]:
        del os.environ[name]
    os.environ.update(environment(folder), DJANGO_SETTINGS_MODULE="seneschal.settings.base")
    django.setup()
    # By name, because it imports models, and those can't be imported until Django is set up.
    return import_module("tests.load.evening").hold(folder, **vars(asked))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="seneschal-load-") as name:
        raise SystemExit(0 if main(Path(name) / "data") else 1)
