"""The live table, when connections drop, fingers slip and people come and go."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.person import PATIENCE_MS


@pytest.fixture
def gm(venue):
    return venue.gm("gurps")


@pytest.fixture
def player(venue, gm):
    player = venue.player(gm, "Perrin", "Sir Cadoc", PHONE)
    player.visit()
    return player


def throw(gm, purpose):
    gm.post(f"{gm.home}dice/", dice="d6", purpose=purpose)


def rolls_in_the_log(person, stat):
    """As the server has them, whatever the open page shows."""
    log = person.context.request.get(re.sub("people/.*", "log/", person.home)).text()
    return log.count(f'data-headline="Sir Cadoc · {stat}')


def test_nothing_is_missed_or_repeated_across_an_outage_and_a_restart(venue, gm, player):
    status, omens = player.page.locator("#connection"), player.cards.filter(has_text="Omen")
    throw(gm, "Omen 1")
    expect(omens).to_have_count(1)

    player.may_lose_the_connection()
    player.context.set_offline(True)
    expect(status).to_contain_text("Connection lost")
    throw(gm, "Omen 2")
    gm.post(f"{player.home}check/2/", stat="Sword")
    player.context.set_offline(False)
    player.has("Sword", 7, "X")
    expect(status).to_be_empty()

    venue.server.stop()
    expect(status).to_contain_text("Connection lost")
    venue.server.start()
    throw(gm, "Omen 3")
    expect(status).to_be_empty()
    throw(gm, "Omen 4")
    expect(omens.locator("i")).to_have_text(["Omen 4", "Omen 3", "Omen 2", "Omen 1"])


def test_ten_tabs_in_one_browser_dont_block_a_roll(gm, player):
    tabs = [player.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(f"{gm.home}log/")
    player.page.bring_to_front()
    player.roll("Sword")
    player.sees("Sword 7", within=player.answer)
    for tab in tabs:
        expect(tab.locator("#log")).to_contain_text("Sword 7")


def test_the_table_sees_who_is_here_and_a_removed_member_is_cut_off(gm, player):
    gm.visit(f"{gm.home}seats/")
    for person in gm, player:
        expect(person.page.locator("#here")).to_have_text("Here: Gwen, Perrin")
    player.may_be_refused(404)
    gm.use("Change Perrin’s seat", {}, "Remove from the table")
    player.sees("a table where you have no seat")
    expect(player.cards).to_have_count(0)
    expect(gm.page.locator("#here")).to_have_text("Here: Gwen")


def test_a_live_update_keeps_typed_text_focus_and_place(gm, player):
    player.roll("Hunting")
    player.tap(player.answer.get_by_role("link", name=re.compile("Add a note|Tell how it went")))
    note = player.panel.get_by_label("Note", exact=True)
    player.page.keyboard.type("The hart went")
    top = note.bounding_box()["y"]

    # A request puts a new box on the page, far above where the player is typing.
    gm.post(f"{gm.home}ask/", stat="Awareness")
    player.sees("Roll Awareness", within=player.waiting)
    assert note.bounding_box()["y"] == pytest.approx(top, abs=2)
    player.page.keyboard.type(" to water")
    expect(note).to_be_focused()
    expect(note).to_have_value("The hart went to water")
    player.tap("Your roll")
    expect(player.control("Roll Awareness", player.waiting)).to_be_in_viewport()


def test_a_modifier_shows_in_the_chances_and_is_spent_on_one_roll(player):
    modifier = player.page.locator("#modifier")
    player.tap("+5")
    expect(modifier).to_have_value("+5")
    expect(player.stat("Sword")).to_contain_text("74%")
    player.stat("Sword").click()
    player.sees("Sword 12 (7, modifier +5)", within=player.answer)
    expect(modifier).to_have_value("0")
    expect(player.stat("Sword")).to_contain_text("16%")


def test_a_double_click_acts_once(gm, player):
    player.stat("Sword").dblclick(delay=60)
    player.sees("Sword 7", within=player.answer)
    player.settle()
    assert rolls_in_the_log(player, "Sword") == 1

    gm.visit(f"{gm.home}winter/485/")
    gm.tap("Open winter")
    gm.tap("Finish for everyone")
    gm.control("Close winter").dblclick()
    gm.sees("486 has begun")
    player.sees("Age 22")


@pytest.mark.parametrize("arrived", [False, True], ids=["request lost", "answer lost"])
def test_a_failed_request_offers_a_retry_that_acts_once(player, arrived):
    def lose(route):
        if arrived:
            route.fetch()
        route.abort()

    player.may_lose_the_connection()
    player.page.route("**/roll/", lose, times=1)
    player.roll("Sword")
    expect(player.page.get_by_role("alert")).to_contain_text("No answer came")
    assert rolls_in_the_log(player, "Sword") == arrived
    player.tap("Try again")
    player.sees("Sword 7", within=player.answer)
    assert rolls_in_the_log(player, "Sword") == 1


def test_a_returning_player_sees_what_is_waiting_and_what_is_new(venue, gm, player):
    throw(gm, "Seen")
    seen = player.card("Seen").get_attribute("data-number")
    player.visit("/")
    throw(gm, "Unseen")
    gm.post(f"{gm.home}ask/", stat="Awareness")

    later = venue.person("Perrin", permissions=["clipboard-read"])
    new = later.page.locator(".card.new")
    # The page reported its place as it closed, and nothing says when that has arrived.
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while f'data-last-read="{seen}"' not in later.context.request.get(player.home).text():
        assert time.monotonic() < deadline
    later.visit(player.home)
    expect(new).to_have_text([re.compile("asks for Awareness"), re.compile("Unseen")])
    later.tap("Roll Awareness", later.waiting)
    later.tap(later.answer.locator(".number").last)
    later.tap("Copy")
    copied = later.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("Sir Cadoc · Awareness 12 · ")
    later.visit(copied.split()[-1])
    later.sees("Sir Cadoc · Awareness 12")


def test_bad_input_is_answered_in_place_and_changes_nothing(gm, player):
    player.may_be_refused()
    alert = player.page.get_by_role("alert")
    player.fill({"Modifier": "abc"})
    player.roll("Sword")
    expect(alert).to_have_text("Modifier: Enter a whole number.")
    expect(alert).to_be_in_viewport()

    player.fill({"Modifier": "0"})
    player.use("Loose dice", {"Dice": "plenty", "What for": "<b>Rain</b>"}, "Roll the dice")
    player.sees("Write dice like 4d6+2", within=player.panel)
    expect(player.panel.get_by_label("Dice", exact=True)).to_be_focused()
    player.fill({"Dice": "d6"}, player.panel)
    player.tap("Roll the dice")
    player.sees("<b>Rain</b>", within=player.answer)

    player.use_own_dice()
    player.roll("Lance")
    player.fill({"What your 3d6 showed": "1 2 21"})
    player.tap("Enter")
    expect(alert).to_have_text("A d6 shows 1 to 6, not 21.")
    assert rolls_in_the_log(player, "Sword") == rolls_in_the_log(player, "Lance") == 0

    # The chips go while the player is choosing a passion.
    player.show_dice(4, 4, 4)
    player.tap("Critical for 3 chips")
    knight = player.home.split("/")[-2]
    gm.post(f"{gm.home}chips/", amount=-4, knights=knight)
    player.tap("Honor", player.panel)
    expect(alert).to_contain_text("3 chips")
    player.sees("1 chip", within=player.page.locator("#knight"))
    player.has("Honor", 15)


def test_someone_elses_knight_can_be_read_but_not_rolled(venue, gm, player):
    other = venue.player(gm, "Isaura", "Dame Elen")
    other.visit(player.home)
    expect(other.stat("Sword")).to_be_disabled()
    other.may_be_refused(403)
    other.visit(f"{player.home}edit/")
    expect(other.page.get_by_role("alert")).to_contain_text("Sir Cadoc")


def test_rolling_and_spending_work_without_javascript(venue, gm):
    player = venue.player(gm, "Perrin", "Sir Cadoc", java_script_enabled=False)
    player.visit()
    player.fill({"Modifier": 5})
    player.use_own_dice()
    player.roll("Sword")
    player.fill({"What your 3d6 showed": "4 4 5"})
    player.tap("Enter")
    player.sees("Sword 12", "Failure by 1")
    player.buy("Success", "Honor")
    player.sees("Success by 2")
    player.tap("Back to Sir Cadoc")
    player.has("Sword", 7, "/")
    player.has("Honor", 15, "/")


def test_the_keyboard_finds_rolls_and_closes(gm, player):
    gm.visit()
    keys = gm.page.keyboard
    keys.press("/")
    keys.type("swo")
    keys.press("Enter")
    sword = gm.control("Roll Sword for Sir Cadoc")
    expect(sword).to_be_focused()
    keys.press("Enter")
    gm.sees("Sword 7", within=gm.answer)
    keys.press("Escape")
    expect(gm.answer).to_have_count(0)
    expect(sword).to_be_focused()

    dice = gm.control("Loose dice")
    dice.press("Enter")
    expect(gm.panel.get_by_label("Dice", exact=True)).to_be_focused()
    keys.type("2d6\n")
    gm.sees("Total", within=gm.answer)
    keys.press("Escape")
    expect(dice).to_be_focused()

    keys.press("/")
    keys.type("cad")
    expect(gm.page.locator("#found")).to_contain_text("Sir Cadoc")
    keys.press("Enter")
    keys.press("Enter")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Sir Cadoc")


def test_an_update_never_moves_a_button_from_under_a_finger(venue):
    gm = venue.gm("fifth")
    player = venue.player(gm, "Perrin", "Sir Cadoc")
    player.visit()
    player.page.locator("body[data-connected]").wait_for()
    player.stat("Chaste").hover()
    player.page.mouse.down()
    # The request opens above the stats, and would push them down the page.
    with player.page.expect_response(lambda response: "since=" in response.url):
        gm.post(f"{gm.home}ask/", stat="Awareness")
    player.page.mouse.up()
    player.sees("Chaste 10", within=player.answer.first)
    player.sees("Awareness", within=player.waiting)
