"""Exports, imports and exports a long campaign with the real commands, and weighs each.

`python -m tests.benchmark.archive [YEARS]`. Every year is really played, since the other
benchmark's copied years wouldn't pass the audit that an import makes.
"""

import filecmp
import os
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import django
from django.db import transaction

from tests.server import command, environment

# A child starts with its parent's memory, so each command is weighed by a small parent of its own.
WEIGH = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def play(years):
    # By name, because it imports models, and those can't be imported until Django is set up.
    campaigns = import_module("tests.benchmark.campaigns")
    world = campaigns.begin(seed=485)
    world.players.append(world.seat_player())
    for _ in range(years - 1):
        with transaction.atomic():
            world.end_year()
            for npcs in campaigns.NPCS_BY_ADVENTURE:
                world.ride(campaigns.ENTRIES_AN_ADVENTURE, npcs)
                world.end_adventures()
    return world.campaign


def weigh(data, *arguments):
    start = time.perf_counter()
    weighing = [sys.executable, "-c", WEIGH, *command(*map(str, arguments))]
    kilobytes = int(subprocess.check_output(weighing, env=environment(data)))
    print(f"{arguments[0]}: {time.perf_counter() - start:.1f} s, {kilobytes / 1000:.0f} MB at most")


def main(folder, years):
    data, first, second = folder / "data", folder / "first.zip", folder / "second.zip"
    os.environ["SENESCHAL_DATA"] = str(data)
    os.environ["DJANGO_SETTINGS_MODULE"] = "seneschal.settings.base"
    django.setup()
    campaign = play(years)
    print(f"{years} years, {campaign.last_entry:,} entries, {campaign.characters.count()} people")
    weigh(data, "export", 1, "--to", first)
    weigh(data, "import", first, "--gm", "Guest")
    weigh(data, "export", 2, "--to", second)
    if not filecmp.cmp(first, second, shallow=False):
        raise SystemExit("The two archives differ.")
    print(f"Both archives are the same {first.stat().st_size:,} bytes.")
    weigh(data, "audit")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="seneschal-benchmark-") as name:
        main(Path(name), int(sys.argv[1]) if sys.argv[1:] else 80)
