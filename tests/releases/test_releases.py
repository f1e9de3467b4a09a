"""Never change a past release's folder to make these pass. Somebody has data just like it."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from campaign.journal import Actor
from tests import databases
from tests.backups.hall import run_script
from tests.cast import account, browser_of
from tests.chronicle.archives import imported
from tests.releases.facts import (
    OWNER,
    PASSWORD,
    SCORES,
    SIXTH,
    entries_drawn,
    facts_of,
    pages_of,
    reports_of,
)
from tests.seneschal.visitor import Visitor
from tests.server import Server, run

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
COME_AND_GO = ("auth.", "contenttypes.", "sessions.", "stream.", "review.", "seneschal.")
"""Rows that expire, or that are worked out from others."""

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def expected_of(release):
    return json.loads((release / "expected.json").read_text())


def as_far_as(known, found):
    """What was found, without whatever has been added since the release that knew `known`."""
    if isinstance(known, dict) and isinstance(found, dict):
        return {key: as_far_as(known[key], found[key]) for key in known if key in found}
    return found


def test_the_first_release_is_kept_with_all_three_presets():
    campaigns = {each["name"]: each for each in expected_of(RELEASES[0])["campaigns"].values()}
    assert RELEASES[0].name == "0.1.0"
    assert {each["preset"] for each in campaigns.values()} == {"gurps", "fifth", "sixth"}
    assert SCORES.items() <= campaigns[SIXTH]["knights"]["Sir Cadoc"].items()


@each_release
def test_its_data_folder_and_its_backup_open_whole(release, tmp_path):
    data, expected = tmp_path / "data", expected_of(release)
    # Each database takes one of the two, and a run of both suites covers both.
    if databases.CLUSTER:
        assert run(data, "restore", str(release / "backup.zip")).returncode == 0
    else:
        ZipFile(release / "data-folder.zip").extractall(data)

    with Server(data) as server:
        gwen = Visitor(server)
        gwen.get("/sign-in/")
        assert gwen.post("/sign-in/", username=OWNER, password=PASSWORD).status == 302
        script = run_script(data, "from tests.releases import facts; facts.print_all()")
        assert script.returncode == 0, script.stderr
        found = json.loads(script.stdout)
        assert found["drawn"] == expected["rows"]["campaign.entry"]
        assert found["reports"]
        for page in expected.pop("pages") + found["reports"]:
            with gwen.open("GET", page) as response:
                assert (page, response.status, bool(response.read())) == (page, 200, True)
        rows = expected["rows"].items()
        expected["rows"] = {label: n for label, n in rows if not label.startswith(COME_AND_GO)}
        assert as_far_as(expected, found) == expected

        for campaign in expected["campaigns"]:
            assert gwen.post(f"/c/{campaign}/dice/", dice="d6").status == 302
    assert server.run("audit").stdout.startswith("Clean")
    assert server.errors.read_text() == ""


@each_release
def test_its_archives_open_whole(release, db):
    nimue = account("Nimue")
    for number, expected in expected_of(release)["campaigns"].items():
        # An import refuses whatever the audit faults.
        campaign = imported((release / f"archive-{number}.zip").read_bytes(), nimue)
        assert as_far_as(expected, facts_of(campaign)) == expected
        browser = browser_of(Actor(campaign.seats.get(user=nimue)))
        pages = pages_of(campaign) + reports_of(campaign)
        assert [page for page in pages if browser.get(page).status_code != 200] == []
        assert entries_drawn(campaign) == sum(expected["entries"].values())
