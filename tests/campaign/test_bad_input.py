"""Bad input gets a clear message, and changes nothing."""

import os
from random import Random

import pytest
from django.db import transaction

from campaign.operations.entries import undo
from rolls.facts.calls import Asked
from rolls.operations.calls import answer_call, start_contest
from rolls.operations.chips import spend_chips
from rolls.operations.results import note
from rolls.operations.rolling import invoke, throw_dice
from rulebook.dice import Dice
from rulebook.outcomes import Outcome
from tests.campaign.routes import campaign_urls, routes
from tests.campaign.walks.junk import is_live_markup, spoiled
from tests.campaign.walks.tour import a_world, browsers_in, carry_out, rehearse, tour
from tests.cast import browser_of, words

SEED = int(os.environ.get("JUNK_SEED", "485"))
FIELDS = """
    adventure after age amount before chips dice difficulty faces find glory key knight knights
    label modifier name npc opponent outcome page party passion reason role score seat_id shown
    since stat style text their_stat title year
"""


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"faces": "21"}, "A d20 shows 1 to 20, not 21."),
        ({"faces": "0"}, "A d20 shows 1 to 20, not 0."),
        ({"faces": "3 4"}, "This roll takes one die, not 2."),
        ({"faces": "²"}, "Type what each die shows"),
        ({"modifier": "abc"}, "Modifier: Enter a whole number."),
        ({"modifier": "9" * 30}, "less than or equal to 99"),
        ({"stat": "Juggling"}, "no stat called “Juggling”"),
        ({"stat": "Sw\0rd"}, "Null characters"),
        ({"adventure": "77"}, "no longer open"),
    ],
)
def test_a_bad_roll_is_explained_in_place(fifth, asked, message):
    before, page = fifth.latest(), browser_of(fifth.player, htmx=True)
    response = page.post(fifth.url("roll", fifth.cadoc.pk), {"stat": "Sword", **asked})
    assert (response.status_code, fifth.latest()) == (422, before)
    assert message in words(response)
    assert "<html" not in response.text


def test_a_refused_form_keeps_what_was_typed(fifth):
    asked = {"dice": "101d6", "purpose": "Arrows"}
    response = browser_of(fifth.player).post(fifth.url("dice"), asked)
    assert "from 1 to 100 dice" in words(response)
    assert 'value="Arrows"' in response.text


@pytest.mark.parametrize("junk", ["", "-1"])
def test_no_address_breaks_on_junk_in_every_field_at_once(gurps, junk):
    urls = campaign_urls(
        gurps, adventure_id=gurps.adventure().pk, number=gurps.roll(gurps.cadoc, "DX").number
    )
    page, asked = browser_of(gurps.gm, htmx=True), dict.fromkeys(FIELDS.split(), junk)
    for name, url in urls.items():
        assert page.get(url, asked).status_code < 500, name
        with transaction.atomic():
            assert page.post(url, asked).status_code < 500, name
            transaction.set_rollback(True)


@pytest.mark.parametrize("seen", ["9" * 5000, "[" * 100_000], ids=["long", "deep"])
def test_a_damaged_edit_page_is_refused(gurps, seen):
    response = browser_of(gurps.gm).post(gurps.url("edit", gurps.cadoc.pk), {"seen": seen})
    assert response.status_code == 422


def test_no_address_breaks_on_the_wrong_kind_of_entry(gurps):
    first = gurps.latest().number
    entry = gurps.roll(gurps.cadoc, "DX", 5, 5, 5)
    undo(gurps.gm, spend_chips(gurps.player, entry, Outcome.SUCCESS, "Honor"))
    note(gurps.gm, entry, "Attempted", "A leap")
    invoke(gurps.gm, gurps.npc(), "Honor")
    throw_dice(gurps.gm, Dice(1), secret=True)
    knight = Asked(who="Sir Cadoc", character=gurps.cadoc.pk, stats=("DX",))
    door = Asked(who="The door", stats=("Level",), score=10, is_knight=False)
    answer_call(gurps.player, start_contest(gurps.gm, knight, door), 0, "DX")
    page = browser_of(gurps.gm, htmx=True)
    asked = {"stat": "DX", "outcome": "critical", "passion": "Honor", "amount": 5}
    asked |= {"label": "Attempted", "text": "A leap"}
    names = [name for name, arguments in routes().items() if "number" in arguments]
    for number in range(first, gurps.latest().number + 1):
        urls = campaign_urls(gurps, number=number)
        for name in names:
            with transaction.atomic():
                assert page.post(urls[name], asked).status_code < 500, (name, number)
                transaction.set_rollback(True)


@pytest.mark.parametrize("path", ["log/0/", f"log/{'9' * 30}/", "winter/999999999/", "people/77/"])
def test_what_does_not_exist_is_not_found(gurps, path):
    response = browser_of(gurps.gm).get(gurps.url("table") + path)
    assert (response.status_code, "There is nothing here" in words(response)) == (404, True)


@pytest.mark.thorough
def test_no_input_to_any_form_breaks_the_server(db, settings):
    """Each request is a good one with one thing wrong, so no other field stops the junk."""
    settings.WRITES_A_MINUTE = 1_000_000
    world, chance = a_world(), Random(SEED)
    browsers, faults, tried = browsers_in(world), [], set()
    for ask in tour(world):
        browser = browsers[ask.row.by]
        for place, spoilings in spoiled(ask, rehearse(ask.send, browser), chance):
            if (key := (ask.row.name, ask.method, place, *ask.slugs)) in tried:
                continue
            tried.add(key)
            for junk, send in spoilings:
                outcome = rehearse(send, browser)
                if outcome.status >= 500:
                    error = outcome.response.exc_info and outcome.response.exc_info[1]
                    faults.append(f"{ask}, {place} = {junk!a:.80}: {error!a:.200}")
                elif is_live_markup(outcome):
                    faults.append(f"{ask}, {place}: markup is sent back as it came")
        carry_out(ask, browser)
    assert not faults, "\n".join(faults)
    assert {("roll", "post", "faces"), ("log", "get", "words")} <= tried


@pytest.mark.parametrize("junk", ['"a\\000bcdefghij"', "\xff" * 40, "x" * 5000], ids=range(3))
def test_junk_for_a_cookie_is_only_being_signed_out(gurps, client, settings, junk):
    cookie = f"{settings.SESSION_COOKIE_NAME}={junk}; csrftoken={junk}"
    assert client.get(gurps.url("table"), HTTP_COOKIE=cookie).status_code == 302
