import argparse
import gc
import os
import tempfile
from pathlib import Path

import django
from django.utils.module_loading import import_string

parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description="Time Seneschal.")
parser.add_argument("--json", action="store_true", help="print the figures as JSON")
parser.add_argument("--quick", action="store_true", help="fewer rounds, and no huge campaign")
parser.add_argument("--seed", type=int, default=485, help="what the campaigns are made from")
asked = parser.parse_args()

with tempfile.TemporaryDirectory(prefix="seneschal-benchmark-") as folder:
    for name in [name for name in os.environ if name.startswith("SENESCHAL_")]:
        del os.environ[name]
    os.environ["SENESCHAL_DATA"] = str(Path(folder, "long"))
    os.environ["DJANGO_SETTINGS_MODULE"] = "seneschal.settings.base"
    django.setup()
    # Making the campaigns spends a fifth of its time in the collector otherwise.
    gc.set_threshold(50_000)
    # By name, because it imports models, and those can't be imported until Django is set up.
    figures = import_string("tests.benchmark.run.run")(Path(folder), asked.seed, asked.quick)
print(figures.as_json() if asked.json else figures.as_tables())
