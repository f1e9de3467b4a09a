from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from campaign.house_rules.forms import TableForm
from campaign.house_rules.listing import Line
from campaign.models import Campaign
from campaign.operations.house_rules import add_house_rule, change_house_rule, reset_house_rule
from characters.holdings import holdings_of
from characters.models import Horse, Item
from characters.operations.people import make_character
from characters.queries import sheet_of
from rulebook.house_rules.amending import amend
from rulebook.presets import PRESETS
from tests.campaign.routes import campaign_urls
from tests.cast import Table, browser_of, words
from tests.rulebook.test_house_rules import Stable
from tests.rulebook.whims import any_house_rules

AGE = "start.age"


def send(table, key, **typed):
    return browser_of(table.gm, htmx=True).post(table.url("change_house_rule", key), typed)


def seen_in(response):
    return response.context["seen"]


def test_a_change_is_logged_in_words_and_can_be_reset(fifth):
    send(fifth, AGE, value=18)
    assert fifth.latest().fact.headline() == "House rule: A new knight / Age is now 18. It was 21."
    assert fifth.campaign.rules.preset.start.age == 18
    assert "A new knight / Age is back to 21" in words(send(fifth, AGE, reset=1))
    assert (fifth.campaign.house_rules, fifth.campaign.rules.preset.start.age) == ({}, 21)


def test_typing_the_books_figure_back_is_no_house_rule(fifth):
    for typed in ("7.5", "1440d"):
        send(fifth, "land.manor_yield", value=typed)
    assert fifth.campaign.house_rules == {}


def test_a_change_reaches_new_knights_in_this_campaign_alone(fifth):
    change_house_rule(fifth.gm, "start.combat.Sword", 14)
    elsewhere = Table("fifth", "Lothian")
    knights = fifth.made(make_character(fifth.gm, "Sir Bors")), fifth.cadoc, elsewhere.cadoc
    assert [sheet_of(knight).score("Sword") for knight in knights] == [14, 10, 10]


def test_a_sheet_that_was_drawn_before_a_change_shows_it(fifth):
    page, url = browser_of(fifth.player), fifth.cadoc.get_absolute_url()
    assert "+3 armour" in words(page.get(url))
    send(fifth, "ideals.chivalry.bonus", **_bonus(armour=7))
    assert "+7 armour" in words(page.get(url))
    assert fifth.latest().fact.headline().endswith("is now Armour: 7. It was Armour: 3.")


def _bonus(**given):
    names = ("hit_points", "damage_dice", "damage", "healing_rate", "armour")
    return {f"its_{name}": given.get(name, 0) for name in names}


def test_a_sheet_shows_as_famous_what_the_house_calls_famous(fifth):
    page, url = browser_of(fifth.player), fifth.cadoc.get_absolute_url()
    before = page.get(url).text.count("famous")
    change_house_rule(fifth.gm, "ideals.famous", 15)
    assert page.get(url).text.count("famous") > before


def test_two_gms_changing_different_figures_both_have_their_way(fifth):
    second = fifth.seat("Morgan", "gm")
    change_house_rule(fifth.gm, AGE, 18)
    change_house_rule(second, "glory.knighting", 500)
    assert fifth.campaign.house_rules == {AGE: 18, "glory.knighting": 500}


@pytest.mark.parametrize(("asked", "age"), [({"value": 30}, 30), ({"reset": 1}, 21)])
def test_a_gm_is_told_before_replacing_anothers_change(fifth, asked, age):
    opened = browser_of(fifth.gm).get(fifth.url("change_house_rule", AGE))
    change_house_rule(fifth.seat("Morgan", "gm"), AGE, 18)
    refused = send(fifth, AGE, seen=seen_in(opened), **asked)
    assert (refused.status_code, fifth.campaign.house_rules) == (422, {AGE: 18})
    assert "this became 18" in words(refused)
    send(fifth, AGE, seen=seen_in(refused), **asked)
    assert fifth.campaign.rules.preset.start.age == age


@pytest.mark.parametrize(
    ("key", "typed", "message"),
    [
        (AGE, "200", "less than or equal to 80"),
        ("gear.horses.Charger", "lots", "Write dice like"),
        ("land.manor_yield", "a goat", "Write money like"),
        ("creation.attribute_total", "20", "least scores add up to 28"),
    ],
)
def test_a_bad_figure_is_explained_and_kept_in_its_field(fifth, key, typed, message):
    response = send(fifth, key, value=typed)
    assert (response.status_code, fifth.campaign.house_rules) == (422, {})
    assert message in words(response)
    assert f'value="{typed}"' in response.text


def test_a_gm_adds_armour_and_takes_it_away(fifth):
    page, url = browser_of(fifth.gm, htmx=True), fifth.url("add_house_rule", "gear.armour")
    assert "in this list already" in words(page.post(url, {"name": "MAIL", "value": 8}))
    assert "simple marks" in words(page.post(url, {"name": "a/../b", "value": 8}))
    page.post(url, {"name": "St. Illtud's coat", "value": 8})
    assert fifth.campaign.rules.preset.gear.armour["St. Illtud's coat"] == 8
    send(fifth, "gear.armour.St. Illtud's coat", reset=1)
    assert fifth.campaign.house_rules == {}


def test_a_skill_is_left_out_and_brought_back(gurps):
    key = "start.skills.Orate"
    opened = browser_of(gurps.gm).get(gurps.url("change_house_rule", key))
    assert "Skills / Orate is left out" in words(send(gurps, key, leave_out=1))
    assert "Orate" not in sheet_of(gurps.made(make_character(gurps.gm, "Sir Bors")))
    assert "Orate" in sheet_of(gurps.cadoc)
    typed = as_a_browser_sends(opened.context["form"]) | {"its_default": -1}
    refused = send(gurps, key, seen=seen_in(opened), **typed)
    assert "this became left out" in words(refused)
    send(gurps, key, seen=seen_in(refused), **typed)
    assert sheet_of(gurps.made(make_character(gurps.gm, "Sir Kay"))).score("Orate") == 11
    assert "can't be left out" in words(send(gurps, AGE, leave_out=1))


def test_a_new_knight_has_the_houses_kit_and_standing(fifth):
    add_house_rule(fifth.gm, "gear.horses", "Destrier", "8d6")
    assert "no horse called “mule”" in words(send(fifth, "kit.horses", value="rouncy, mule"))
    send(fifth, "kit.horses", value="destrier; rouncy and rouncy")
    assert "stands in the way: Horses" in words(send(fifth, "gear.horses.Destrier", reset=1))
    kit = {"kit.weapons": "axe", "kit.armour": None, "kit.shield": False}
    for key, stored in (kit | {"start.status": 2, "start.reputation": -1}).items():
        change_house_rule(fifth.gm, key, stored)
    knight = fifth.made(make_character(fifth.gm, "Sir Bors"))
    held = [each.name for model in (Item, Horse) for each in holdings_of(model, knight)]
    assert (held, knight.status, knight.reputation) == (
        ["Axe", "Destrier", "Rouncy", "Rouncy"],
        2,
        -1,
    )


def test_a_reaction_offers_the_houses_influence_skills(fifth):
    change_house_rule(fifth.gm, "influence", "orate, singing")
    form = browser_of(fifth.gm).get(fifth.url("reaction")).context["form"]
    assert [name for name, _ in form.fields["influence"].choices] == ["", "Orate", "Singing"]


def test_players_read_what_differs_and_change_nothing(fifth):
    change_house_rule(fifth.gm, AGE, 18)
    page = browser_of(fifth.player)
    listed = page.get(fifth.url("house_rules"), {"changed": ""})
    assert "Age 18 By the book: 21" in words(listed)
    assert ("Knighting" in words(listed), "/change/" in listed.text) == (False, False)
    assert page.post(fifth.url("change_house_rule", AGE), {"value": 30}).status_code == 403
    assert page.post(fifth.url("add_house_rule", "gear.armour")).status_code == 403
    with pytest.raises(PermissionDenied):
        reset_house_rule(fifth.player, AGE)


def test_a_search_finds_figures_by_any_of_their_words(fifth):
    found = words(browser_of(fifth.gm).get(fifth.url("house_rules"), {"find": "HEROIC glory"}))
    assert ("A heroic death 1,000" in found, "Knighting" in found) == (True, False)


def test_the_rulings_are_those_of_the_campaigns_preset(gurps):
    listed = words(browser_of(gurps.spectator).get(gurps.url("rulings")))
    assert ("A 3 or a 4 is a critical" in listed, "Brawling" in listed) == (True, False)


def table_form(sent):
    clause = amend(Stable(), {}).clauses["fate"]
    rows = "dice=d20&1-low=1&1-high=2&1-value=dies&2-low=4&2-high=20&2-value=lives"
    return TableForm(QueryDict(f"{rows}&{sent}"), clause.sort, clause.sort.dump(clause.value))


def test_rows_are_added_and_removed_without_losing_what_was_typed():
    def lows(form):
        return [str(row["low"].value()) for row in form.rows]

    added, removed = table_form("add_row=1"), table_form("remove_row=1")
    assert (lows(added), lows(removed), added.is_valid()) == (["1", "4", "21"], ["4"], False)


def test_a_row_typed_at_the_end_goes_where_its_totals_belong():
    form = table_form("3-low=3&3-high=3&3-value=dies")
    assert form.is_valid()
    assert form.stored["rows"] == [[1, 2, "dies"], [3, 3, "dies"], [4, 20, "lives"]]


def as_a_browser_sends(form):
    fields = [field for each in (form, *getattr(form, "rows", ())) for field in each]
    return {
        f.html_name: f.value() for f in fields if f.value() is not None and f.value() is not False
    }


@pytest.mark.parametrize("preset", PRESETS)
def test_every_editor_sends_back_the_figure_that_it_opened_with(db, preset):
    table = Table(preset)
    page = browser_of(table.gm, htmx=True)
    # One of each sort under each heading, since eighty skills are all alike.
    clauses = table.campaign.figures.clauses.values()
    for clause in {(c.place.titles[:2], type(c.sort)): c for c in clauses}.values():
        url = table.url("change_house_rule", clause.place.key)
        opened = page.get(url)
        assert Line(clause).label in words(opened)
        sent = as_a_browser_sends(opened.context["form"])
        assert "That changes nothing." in words(page.post(url, sent)), clause.place.key


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(3))
def test_no_page_breaks_under_any_house_rules(db, preset, seed):
    table = Table(preset)
    house_rules = any_house_rules(PRESETS[preset], Random(seed))
    Campaign.objects.update(house_rules=house_rules)
    knight = table.made(make_character(table.gm, "Sir Bors"))
    page = browser_of(table.gm)
    urls = campaign_urls(table, character_id=knight.pk, adventure_id=table.adventure().pk)
    for name, url in urls.items():
        response = page.get(url) if name != "stream" else page.get(urls["table"])
        assert response.status_code < 500, name
        assert response.streaming or b"<i id=x>" not in response.content, name


def test_a_gap_in_a_winter_table_is_refused_naming_the_row(fifth):
    rows = {"1-low": 1, "1-high": 5, "1-value": "lost", "2-high": 20, "2-value": "sound"}
    refused = send(fifth, "winter.stable.fates", dice="d20", **rows, **{"2-low": 7})
    assert "Row 2 (7–20) leaves a gap: no row covers 6." in words(refused)
    send(fifth, "winter.stable.fates", dice="d20", **rows, **{"2-low": 6})
    assert fifth.campaign.rules.preset.winter.stable.fates.lookup(5) == "lost"


def test_a_closed_winter_reads_the_same_under_new_house_rules(fifth):
    fifth.pass_winter()
    page, url = browser_of(fifth.player), fifth.url("winter", 485)
    before = words(page.get(url)), sheet_of(fifth.cadoc).stats
    change_house_rule(fifth.gm, "winter.aging.starts_at", 1)
    change_house_rule(fifth.gm, "winter.played.Glory", False)
    change_house_rule(fifth.gm, "winter.stable.fates", {"dice": "d6", "rows": [[1, 6, "lost"]]})
    assert (words(page.get(url)), sheet_of(fifth.cadoc).stats) == before


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(4))
def test_winters_close_under_any_house_rules(db, preset, seed):
    table, chance = Table(preset), Random(seed)
    for _ in range(3):
        Campaign.objects.update(house_rules=any_house_rules(PRESETS[preset], chance))
        table.gm.seat.campaign = table.campaign
        table.pass_winter()
    assert table.campaign.year == 488
