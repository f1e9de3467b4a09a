"""Bad input gets a clear message, and changes nothing."""

import pytest
from django.db import transaction

from campaign.operations.entries import undo
from characters.operations.people import make_character
from rolls.facts.calls import Asked
from rolls.operations.calls import answer_call, start_contest
from rolls.operations.chips import spend_chips
from rolls.operations.results import note
from rolls.operations.rolling import invoke, throw_dice
from rulebook.dice import Dice
from rulebook.outcomes import Outcome
from tests.campaign.routes import campaign_urls, routes
from tests.cast import browser_of, words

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


@pytest.mark.parametrize("junk", ["", "a\0b", "9" * 5000, "-1"], ids=lambda junk: repr(junk[:3]))
def test_no_address_breaks_on_junk(gurps, junk):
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


def test_users_text_stays_text(gurps):
    markup = '"><i id=x>'
    knight = gurps.made(make_character(gurps.gm, markup))
    adventure = gurps.adventure(markup, [knight])
    note(gurps.gm, gurps.roll(knight, "DX"), "Attempted", markup)
    urls = campaign_urls(
        gurps, character_id=knight.pk, adventure_id=adventure.pk, number=gurps.latest().number
    )
    page = browser_of(gurps.gm)
    for name in ["table", "sheet", "edit", "log", "entry", "adventure", "contest", "roster"]:
        html = page.get(urls[name]).text
        assert "<i id=x>" not in html
        assert "&lt;i id=x&gt;" in html
