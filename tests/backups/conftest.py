import json
import shutil

import pytest

from tests import databases
from tests.backups.hall import run_script
from tests.server import Server, run

SET_UP = """
from django.core.management import call_command
from tests.backups import scene
scene.set_up()
call_command("backup", {backup!r})
"""


@pytest.fixture(scope="package", autouse=True)
def _compiled_once():
    # Compiling every module again is over half of what a start costs, and there are many here.
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """The scene in SQLite, whichever database the tests are on, and a backup of it."""
    folder = tmp_path_factory.mktemp("original")
    code = SET_UP.format(backup=str(folder / "scene.zip"))
    made = run_script(folder / "data", code, DATABASE_URL="")
    assert made.returncode == 0, made.stderr
    (folder / "scene.json").write_text(made.stdout.splitlines()[0])
    return folder


@pytest.fixture
def scene(original):
    return json.loads((original / "scene.json").read_text())


@pytest.fixture
def backup(original):
    return original / "scene.zip"


@pytest.fixture
def data(original, backup, tmp_path):
    """A data folder of the test's own, with the scene in its database."""
    if databases.CLUSTER:
        moved = run(tmp_path / "data", "restore", str(backup))
        assert moved.returncode == 0, moved.stderr
    else:
        shutil.copytree(original / "data", tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def server(data):
    with Server(data, SENESCHAL_WRITES_A_MINUTE="1000000") as server:
        yield server
