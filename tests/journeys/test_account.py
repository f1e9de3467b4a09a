from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.inspection import faults_in

NEW = "the ford at dawn"


def test_a_lost_phone_is_put_out_and_a_deleted_campaign_comes_back(venue):
    owner = venue.gm("fifth")
    lost = venue.player(owner, "Perrin", "Sir Cadoc", PHONE)
    lost.visit()
    lost.may_be_signed_out()

    owner.visit("/")
    owner.tap("Your account")
    owner.tap("Everyone's accounts")
    owner.tap("Reset link for Perrin")
    assert faults_in(owner.page) == []
    player = venue.person("Perrin, on a new phone", PHONE)
    player.visit(owner.page.get_by_label("Reset link", exact=True).input_value())
    player.fill({"New password": NEW, "New password again": NEW})
    player.tap("Set the password")
    expect(lost.page.get_by_role("heading", name="Sign in")).to_be_visible()

    player.tap("Sir Cadoc")
    player.may_be_refused(404)
    owner.visit()
    owner.tap("Settings")
    owner.tap("Delete the campaign")
    owner.fill({"The campaign's name": "The Ford"})
    owner.tap("Delete the campaign")
    player.sees("There is nothing here")
    assert faults_in(owner.page) == []
    owner.tap("Restore The Ford")

    player.visit("/account/")
    assert faults_in(player.page) == []
    player.use("Leave The Ford", {}, "Leave the campaign")
    expect(player.page.get_by_text("Your seats")).to_have_count(0)
    player.use("Delete your account", {"Your password": NEW}, "Delete my account")
    expect(player.page.get_by_role("heading", name="Sign in")).to_be_visible()
    owner.sees("Perrin has left the table")
