"""One-use keys, and forms sent without JavaScript."""

import pytest
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign
from tests.cast import browser_of, now, words
from winter.forecasts import fingerprint, forecasts
from winter.operations.whole import finish_everyone


def twice(table, actor, url, **asked):
    """Send a form as a double click does. The second gets the first's answer, and does nothing."""
    page = browser_of(actor)
    before = table.campaign.last_entry
    first = page.post(url, {"key": "k", **asked})
    after = table.campaign.last_entry
    second = page.post(url, {"key": "k", **asked})
    assert before < after == table.campaign.last_entry
    assert (first.status_code, second.status_code, second.url) == (302, 302, first.url)
    return page.get(first.url)


def test_a_double_click_rolls_spends_and_undoes_once(gurps):
    shown = twice(gurps, gurps.player, gurps.url("roll", gurps.cadoc.pk), stat="DX", faces="555")
    assert "Failure by 3" in words(shown)
    number = gurps.latest().number
    twice(gurps, gurps.player, gurps.url("spend", number), outcome="success", passion="Honor")
    assert now(gurps.cadoc).chips == 4
    twice(gurps, gurps.gm, gurps.url("undo", number))
    assert now(gurps.cadoc).chips == 5


def test_a_double_click_closes_an_adventure_and_a_winter_once(gurps):
    twice(gurps, gurps.gm, gurps.url("close_adventure", gurps.adventure().pk), glory=100)
    finish_everyone(gurps.gm)
    shown = fingerprint(forecasts(gurps.campaign))
    twice(gurps, gurps.gm, gurps.url("close_winter", 485), shown=shown)
    assert (gurps.campaign.year, now(gurps.cadoc).glory) == (486, 1100)


@pytest.mark.parametrize(
    ("route", "asked", "shown"),
    [
        ("new_knight", {"name": "Sir Kay"}, "Sir Kay"),
        ("new_adventure", {"title": "The Ford"}, "The Ford"),
        ("add_seat", {"name": "Tom"}, "Tom"),
        ("invite", {"role": "player"}, "Perrin"),
        ("dice", {"dice": "4d6+2"}, "Total"),
        ("ask", {"stat": "Sword"}, "for the party"),
        ("request", {"stat": "swo", "knights": "cadoc"}, "The GM asks for Sword"),
        ("passive", {"stat": "Awareness", "difficulty": -2, "knights": "cadoc"}, "Passes"),
        ("reaction", {"npc": "The abbot", "knight": "cadoc"}, "The abbot meets Sir Cadoc"),
        ("contest", {"knight": "cadoc", "stat": "DX", "their_stat": "12"}, "Chances to win"),
        ("grant_chips", {"amount": 2, "knights": "cadoc"}, "2 chips to Sir Cadoc"),
    ],
)
def test_the_gms_tools_work_without_javascript_and_act_once(gurps, route, asked, shown):
    asked = {name: gurps.cadoc.pk if value == "cadoc" else value for name, value in asked.items()}
    response = twice(gurps, gurps.gm, gurps.url(route), **asked)
    assert "<html" in response.text
    assert shown in words(response)


def test_a_double_click_founds_one_campaign(gurps):
    page, asked = browser_of(gurps.player), {"name": "Logres", "preset": "fifth", "year": 490}
    urls = {page.post(reverse("new_campaign"), {"key": "k", **asked}).url for _ in range(2)}
    assert urls == {Campaign.objects.get(name="Logres").get_absolute_url()}


def test_another_key_stat_or_person_is_another_roll(gurps):
    before, url = gurps.campaign.last_entry, gurps.url("roll", gurps.cadoc.pk)
    taps = [(gurps.player, "a", "DX"), (gurps.player, "b", "DX"), (gurps.player, "a", "IQ")]
    for actor, key, stat in [*taps, (gurps.gm, "a", "DX")]:
        browser_of(actor).post(url, {"key": key, "stat": stat})
    assert gurps.campaign.last_entry == before + 4


def test_a_form_without_its_token_is_told_to_reload(gurps):
    page = Client(enforce_csrf_checks=True)
    page.force_login(gurps.player.seat.user)
    response = page.post(gurps.url("roll", gurps.cadoc.pk), {"stat": "DX"})
    assert (response.status_code, "Reload it" in words(response)) == (403, True)
