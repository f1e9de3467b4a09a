"""Writing in the chronicle, and taking a campaign to another server."""

import os
from http.client import HTTPConnection

from playwright.sync_api import expect

from campaign import limits
from tests.browser import PHONE
from tests.journeys.inspection import faults_in


def test_a_player_writes_in_the_chronicle_and_the_gm_finds_it(venue):
    gm = venue.gm("fifth")
    player = venue.player(gm, "Perrin", "Sir Cadoc", PHONE)
    gm.visit(f"{gm.home}chronicle/485/")
    player.visit()
    player.tap("Chronicle")
    written = {"Title": "The goose", "What befell": "[[Sir Cadoc]] fled a *goose*."}
    player.use("Add to the chronicle", written, "Write it in")
    gm.sees("Sir Cadoc fled a goose.", "Written by Perrin")

    player.use("Rewrite", {"What befell": "[[Sir Cadoc]] fought a swan."}, "Save changes")
    player.tap("Strike out")
    player.tap("Put it back")
    player.tap("Sir Cadoc", player.page.locator(".addition"))
    expect(player.page).to_have_url(player.home)

    gm.tap("Chronicle")
    gm.fill({"Search the campaign": "swan"})
    gm.tap("Search")
    assert faults_in(gm.page) == []
    gm.tap("The goose")
    gm.sees("Sir Cadoc fought a swan.", within=gm.page.locator(":target"))


def test_the_gms_links_fit_one_line_of_a_phone_in_winter(venue):
    gm = venue.gm("fifth", PHONE)
    gm.post(f"{gm.home}winter/485/open/")
    gm.visit()
    links = gm.page.locator("#campaign a")
    assert len(set(links.evaluate_all("links => links.map((link) => link.offsetTop)"))) == 1


def test_a_campaign_moves_to_another_server(demo, venue, tmp_path):
    leaving = demo.guest("Demo GM")
    leaving.tap("Chronicle")
    leaving.tap("Export the campaign")
    with leaving.page.expect_download() as download:
        leaving.tap("Download the archive")
    download.value.save_as(archive := tmp_path / download.value.suggested_filename)
    leaving.sees("It is in your downloads.")

    gm = venue.gm("sixth")
    gm.visit("/")
    gm.tap("Import a campaign")
    # Past what any other request may be, and then found to be no archive.
    (junk := tmp_path / "junk.zip").write_bytes(os.urandom(limits.REQUEST_BYTES + 1))
    gm.may_be_refused()
    gm.page.get_by_label("Archive").set_input_files(junk)
    gm.tap("Import")
    gm.sees("That isn't a whole Seneschal archive.")
    gm.page.get_by_label("Archive").set_input_files(archive)
    gm.tap("Import")
    gm.sees("Perrin", "Invite to this seat")
    gm.tap("Chronicle")
    gm.sees("The year of the flood", "The Miller’s Bell")


def test_only_someone_signed_in_may_send_as_much_as_an_archive(venue):
    connection = HTTPConnection("127.0.0.1", venue.server.port)
    connection.request("POST", "/import/", bytes(limits.REQUEST_BYTES + 1))
    assert connection.getresponse().status == 413
    connection.close()
