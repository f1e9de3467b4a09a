"""Makes this release's folder: `uv run python -m tests.releases`."""

import argparse
import os
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.utils.module_loading import import_string

parser = argparse.ArgumentParser(prog="python -m tests.releases", description=__doc__)
parser.add_argument("--again", action="store_true", help="replace it, if it is not yet released")
folder = Path(__file__).parent / version("seneschal")
if not parser.parse_args().again and folder.exists():
    raise SystemExit(f"{folder} is there already. Raise the version in pyproject.toml first.")

with TemporaryDirectory() as data:
    Path(data, "secret-key").write_text(
        "This key is public, and is only for the tests of releases."
    )
    os.environ.update(
        DJANGO_SETTINGS_MODULE="seneschal.settings.base",
        DATABASE_URL="",
        SENESCHAL_DATA=data,
        SENESCHAL_HOSTS="testserver",
    )
    django.setup()
    # By name, because it imports models, and those can't be imported until Django is set up.
    import_string("tests.releases.making.make")(folder)
