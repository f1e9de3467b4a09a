"""A knight is made, marries, has children and dies, and his daughter rides on."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.journeys.inspection import faults_in
from tests.thorough import mostly_thorough

PRESETS = ["gurps", "fifth", "sixth"]


def newcomer(venue, preset):
    """A GM, and a player on the People page."""
    gm = venue.gm(preset)
    player = venue.player(gm, "Perrin", "Sir Spare", PHONE)
    player.visit(f"{gm.home}people/")
    return gm, player


def turn(player, button):
    with player.page.expect_navigation():
        player.tap(button)


def choose(player):
    """Answer a step by hand, with the first choices that are allowed."""
    unfinished = re.compile(r"\b[1-9]\d* of \d+ points? left|Choose|Pick")
    status = player.page.locator("[role=status]", has_text=unfinished)
    question = player.page.locator(".question", has=status).first
    while question.count():
        offered = question.locator(
            ".choice:not(.quiet) input:not(:checked), [data-raise='1']:not(.quiet)"
        )
        with player.page.expect_response(lambda response: response.request.method == "POST"):
            offered.first.click()
        player.page.locator("#making:not([aria-busy])").wait_for()


def be_knighted(player):
    turn(player, "Be knighted")
    expect(player.stat("Sword")).to_be_visible()
    player.home = player.page.url


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


@pytest.mark.parametrize("preset", mostly_thorough(PRESETS))
def test_a_knight_is_made_step_by_step_and_prints_on_two_pages(venue, preset):
    gm, player = newcomer(venue, preset)
    player.tap("New knight")
    turn(player, "Step by step")
    player.fill({"Name": "Sir Cadoc", "Gender": "Man or boy"})
    turn(player, "Next")
    choose(player)
    turn(player, "Next")

    player.tap("People")
    player.tap("Go on making Sir Cadoc")
    expect(player.page.locator("[aria-current=step]")).not_to_contain_text("Origins")
    while not player.page.url.endswith("/knighting/"):
        choose(player)
        expect(player.page.locator("[aria-current=step]")).to_contain_text("✓")
        # The presets share these templates, and axe is slow.
        assert preset != "sixth" or faults_in(player.page) == []
        turn(player, "Next")
    be_knighted(player)
    player.sees("Sir Cadoc")

    for n in range(8):
        gm.post(f"{player.home}family/add/child/", name=f"Child {n}", birth_year=484)
        gm.post(f"{player.home}belongings/belonging/", name=f"A relic of the saint of {n} wells")
        gm.post(f"{player.home}add/passion/", name=f"Hate (the house of Levcomagus {n})", score=9)
    for name in "Tisbury", "Ansty", "Swallowcliffe":
        gm.post(f"{player.home}belongings/manor/", name=name, income="£6")
    gm.post(f"{player.home}notes/0/", text="## A year\n\n- He rode out.\n- He rode home.\n\n" * 60)
    player.tap("Print")
    assert [pages_in(player.page.pdf(format=paper)) for paper in ("A4", "Letter")] == [2, 2]


def test_he_marries_and_dies_and_his_daughter_plays_on(venue):
    gm, player = newcomer(venue, "fifth")
    player.visit()
    player.edit({"Name": "Sir Cadoc", "Age": 45, "Glory": 6000})
    player.tap("Belongings")
    player.use("Add a manor", {"Name": "Tisbury"}, "Add")
    player.tap("Family")
    player.use("Add a spouse", {"Name": "Lady Anwen", "Married": 462}, "Record the marriage")
    player.may_be_refused()
    daughter = {"Name": "Nest", "Gender": "Woman or girl", "Born": 430}
    player.use("Add a child", daughter, "Add the child")
    player.sees("Nest can't be born in 430", within=player.panel)
    player.fill({"Born": 464}, player.panel)
    player.tap("Add the child", player.panel)
    player.use("Add a child", {"Name": "Bran", "Born": 470}, "Add the child")
    player.sees("Lady Anwen", "464 · daughter", "Bran", within=player.page.locator("#tree"))

    gm.visit(player.page.url)
    gm.use("Record a death", {"A heroic death": True}, "Record the death")
    player.sees("Died in 485", "Glory 7,000")
    player.tap("Name the heir")
    turn(player, "Play on as the heir")
    player.sees("Making Dame Nest")
    turn(player, "Knighting")
    assert faults_in(player.page) == []
    turn(player, "Choose the rest for me")
    be_knighted(player)
    player.sees("Dame Nest", "Glory 1,700", "Age 21")
    player.roll("Sword")
    player.sees("Sword", within=player.answer)
    player.tap("Belongings")
    player.sees("Tisbury")


def test_a_knight_is_rolled_in_one_tap_and_given_arms_and_a_portrait(venue, tmp_path):
    _, player = newcomer(venue, "gurps")
    turn(player, "Roll me a knight")
    assert player.taps == 1
    player.tap("Notes")
    player.tap("Arms and portrait")
    player.fill({"Field": "Vert (green)", "Division": "Plain", "Charge": "None"})
    expect(player.page.locator(".blazon")).to_have_text("Vert")

    Image.effect_noise((1600, 1200), 60).save(photo := tmp_path / "me.png")
    player.tap("Upload a picture")
    player.panel.get_by_label("Picture").set_input_files(photo)
    assert faults_in(player.page) == []
    with player.page.expect_navigation():
        player.tap("Upload", player.panel)
    expect(player.page.locator("#knight img")).to_have_js_property("naturalWidth", 400)
