import re
from functools import partial
from html import unescape
from random import Random

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.operations.entries import undo
from characters.operations.awards import award
from characters.operations.checks import set_check
from chronicle.review import index, postings
from chronicle.review.models import Bookmark, Posting, Tally
from rolls.operations.adventures import close_adventure
from rolls.operations.calls import answer_call, request_rolls
from rolls.operations.results import note
from rolls.operations.rolling import invoke
from rulebook.checks import Mark
from tests.cast import Table, browser_of, words
from tests.chronicle.review.reading import (
    CRITICAL,
    FAILURE,
    FUMBLE,
    SUCCESS,
    buy,
    found,
    numbers,
    read,
    roots_on,
)
from tests.rolls.fighting import Fray


def test_each_filter_narrows_the_others(table):
    sword = table.roll(table.cadoc, "Sword", *FUMBLE)
    lance = table.roll(table.cadoc, "Lance", *SUCCESS)
    hers = table.roll(table.elen, "Sword", *SUCCESS)
    assert found(table, kind="roll") == numbers(hers, lance, sword)
    assert found(table, kind="roll", knight=table.cadoc.pk) == numbers(lance, sword)
    assert found(table, kind="roll", stat="sword") == numbers(hers, sword)
    assert found(table, stat="Sword", outcome="success") == numbers(hers)
    assert found(table, stat="Sword", outcome="success", knight=table.cadoc.pk) == []


def test_a_filter_keeps_to_its_adventure_or_year(table):
    early = table.roll(table.cadoc, "Sword")
    table.pass_winter()
    between = table.roll(table.cadoc, "Sword")
    adventure = table.adventure()
    within = table.roll(table.cadoc, "Sword")
    assert found(table, kind="roll", year=485) == numbers(early)
    assert found(table, kind="roll", year=486) == numbers(within, between)
    assert found(table, kind="roll", adventure=adventure.pk) == numbers(within)


def test_a_bought_outcome_is_found_as_rolled_and_as_bought(table):
    roll = table.roll(table.cadoc, "Sword", *FAILURE)
    note(table.gm, roll, "Attempted", "To hold the ford")
    table.roll(table.cadoc, "Sword", *SUCCESS)
    assert found(table, outcome="critical") == []
    buy(table, roll, "critical")
    for wanted in (
        {"outcome": "failure"},
        {"outcome": "critical", "stat": "Sword"},
        {"outcome": "critical", "words": "hold ford"},
        {"kind": "chip", "stat": "Sword"},
        {"kind": "chip", "stat": "Honor"},
        {"kind": "check", "stat": "Honor"},
    ):
        assert found(table, **wanted) == numbers(roll), wanted


def test_one_knights_fumble_in_a_request_is_not_the_others(fifth):
    request = request_rolls(fifth.gm, [fifth.cadoc, fifth.elen], ["Sword"], stakes="The bridge")
    assert found(fifth, knight=fifth.elen.pk, stat="Sword") == numbers(request)
    fifth.dice.load(1, 20)
    answer_call(fifth.player, request, 0, "Sword")
    answer_call(fifth.other, request, 1, "Sword")
    assert found(fifth, knight=fifth.elen.pk, outcome="fumble", words="bridge") == numbers(request)
    assert found(fifth, knight=fifth.cadoc.pk, outcome="fumble") == []


def test_words_are_found_by_their_start_whatever_their_case_and_accents(table):
    roll = table.roll(table.cadoc, "Sword")
    note(table.gm, roll, "How it went", "The SAXONS fled from Isôlde’s hall")
    motive = invoke(table.gm, table.cadoc, "Honor", "An oath to Isolde")
    assert found(table, words="isolde") == numbers(motive, roll)
    assert found(table, words="Hall, saxon!") == found(table, kind="note") == numbers(roll)
    assert found(table, words="saxon oath") == found(table, words="axons") == []


def test_a_balance_and_a_score_lead_to_all_that_moved_them(table):
    cadoc, both = table.cadoc, [table.cadoc, table.elen]
    gift = award(table.gm, both, "chips", 1)
    glory = award(table.gm, both, "glory", 50)
    roll = table.roll(cadoc, "Sword", *FAILURE)
    buy(table, roll, "success")
    buy(table, table.roll(table.elen, "Sword", *FAILURE), "success")
    given = set_check(table.gm, cadoc, "Lance", Mark.STAR)
    winter = table.pass_winter()

    assert found(table, knight=cadoc.pk, kind="chip")[:2] == numbers(roll, gift)
    assert found(table, knight=cadoc.pk, kind="glory")[:2] == numbers(winter, glory)
    assert found(table, knight=cadoc.pk, kind="check", stat="Lance") == numbers(winter, given)
    # A ✳ costs a point in winter, and only Cadoc had one.
    assert winter.root in found(table, knight=cadoc.pk, kind="score", stat="Lance")
    assert winter.root not in found(table, knight=table.elen.pk, stat="Lance")


def test_a_winters_news_is_found_by_its_words(table):
    award(table.gm, [table.cadoc], "glory", 1000)
    winter = table.pass_winter()
    assert found(table, words="Glory Level 2") == numbers(winter)


def test_a_round_of_a_fight_is_found_but_not_the_foes_figures(fifth):
    struck = Fray(fifth).strike(20, 15, by=fifth.player)
    assert found(fifth, knight=fifth.cadoc.pk, stat="Sword", outcome="fumble") == numbers(struck)
    assert len(found(fifth, by=fifth.gm, stat="Axe", kind="roll")) == 1
    assert found(fifth, stat="Axe", kind="roll") == []


def test_either_side_of_a_trait_leads_to_the_change(fifth):
    fifth.set_scores(fifth.cadoc, {"Chaste": 18})
    assert found(fifth, knight=fifth.cadoc.pk, stat="Lustful") == numbers(fifth.latest())


def test_one_tap_leads_from_a_figure_to_its_entries(table):
    adventure, page = table.adventure(), browser_of(table.player)
    roll = table.roll(table.cadoc, "Sword", *FAILURE)
    buy(table, roll, "success")
    table.roll(table.cadoc, "Lance")
    for address, link in [
        (table.url("sheet", table.cadoc.pk), "kind=chip"),
        (table.url("odds", table.cadoc.pk), "stat=Sword"),
        (table.url("edit", table.cadoc.pk), "stat=Sword"),
        (table.url("entry", roll.number), "stat=Sword"),
        (table.url("adventure", adventure.pk), "stat=Honor"),
        (table.url("recap", adventure.pk), "stat=Honor"),
    ]:
        href = re.search(rf'href="([^"]*/log/\?[^"]*{link})"', page.get(address).text)[1]
        assert roots_on(page.get(unescape(href)))[0] == roll.root, address


def test_pages_hold_every_thread_once_however_late_it_was_added_to(table, monkeypatch):
    monkeypatch.setattr(postings, "BLOCK", 16)
    rolls = [table.roll(table.cadoc, "Sword") for _ in range(45)]
    for roll in rolls[:30]:
        note(table.gm, roll, "How it went", "Told long after")
    page, seen, sizes = browser_of(table.player), [], []
    address = table.url("log") + "?kind=roll&stat=Sword"
    while address:
        response = page.get(address)
        seen += roots_on(response)
        sizes.append(len(roots_on(response)))
        older = re.search(r'href="([^"]*)">Older entries', response.text)
        address = older and unescape(older[1])
    assert (seen, sizes) == (numbers(*reversed(rolls)), [20, 20, 5])


def the_index():
    return (
        sorted((bytes(p.term), p.block, p.audience, bytes(p.bits)) for p in Posting.objects.all()),
        {(t.scope, t.seat_id, t.typed, t.audience): t.counts for t in Tally.objects.all()},
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_index_is_the_same_read_bit_by_bit_as_all_at_once(table, monkeypatch, seed):
    monkeypatch.setattr(postings, "BLOCK", 16)
    chance, standing = Random(seed), []
    for _ in range(50):
        match chance.choice(["roll", "roll", "note", "undo", "look"]) if standing else "roll":
            case "roll":
                knight = chance.choice([table.cadoc, table.elen])
                standing.append(table.roll(knight, "Sword", secret=chance.random() < 0.2))
            case "note":
                note(table.gm, chance.choice(standing), "Attempted", chance.choice("abc"))
            case "undo":
                undo(table.gm, standing.pop(chance.randrange(len(standing))))
            case "look":
                index.catch_up(table.campaign)
    index.catch_up(table.campaign)
    gradual = the_index()
    Bookmark.objects.all().delete()
    index.catch_up(table.campaign)
    assert the_index() == gradual


def test_two_readers_who_catch_up_together_count_a_roll_once(table):
    table.roll(table.cadoc, "Sword", *CRITICAL)
    index.catch_up(table.campaign)
    once = the_index()
    index._read_on(table.campaign, 0)
    assert the_index() == once


def test_a_filter_takes_no_more_queries_when_the_history_doubles(table):
    page, costs = browser_of(table.player), []
    wanted = {"knight": table.cadoc.pk, "outcome": "critical", "words": "sword"}
    for _ in range(2):
        for _ in range(25):
            table.roll(table.cadoc, "Sword", *CRITICAL)
        page.get(table.url("log"), wanted)
        with CaptureQueriesContext(connection) as queries:
            page.get(table.url("log"), wanted)
        costs.append(len(queries))
    assert costs[0] == costs[1]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's own steps.")
def test_looking_back_takes_no_more_steps_after_a_longer_history(table):
    """A query count can't tell a look-up from a scan of the whole log."""
    adventure, page = table.adventure(), browser_of(table.player)
    for _ in range(10):
        note(table.gm, table.roll(table.cadoc, "Sword", *FUMBLE), "Complication", "A wyvern")
    close_adventure(table.gm, adventure, {})
    costs = []
    for _ in range(3):
        rolls = [table.roll(table.elen, "Lance", *SUCCESS) for _ in range(60)]
        index.catch_up(table.campaign)
        note(table.gm, rolls[0], "Attempted", "Much")
        cache.clear()
        steps = []
        connection.connection.set_progress_handler(partial(steps.append, 1), 1)
        page.get(table.url("log"), {"outcome": "fumble", "words": "wyvern"})
        page.get(table.url("luck"))
        page.get(table.url("recap", adventure.pk))
        connection.connection.set_progress_handler(None, 1)
        costs.append(len(steps))
    # The first time round makes the rows that the others add to.
    assert costs[2] < costs[1] + 60


@pytest.mark.parametrize(
    ("wanted", "error"),
    [
        ({"outcome": "triumph"}, "Outcome: Select a valid choice"),
        ({"knight": "Cadoc"}, "Knight: Enter a whole number"),
        ({"adventure": 999}, "no such adventure"),
        ({"words": "?!"}, "Look for 1 to 8 words"),
        ({"words": "a\0"}, "Null characters"),
    ],
)
def test_a_bad_filter_is_explained_and_keeps_what_was_typed(table, wanted, error):
    response = read(table, "log", stat="<Lance>", **wanted)
    assert response.status_code == 422
    assert error in words(response)
    assert 'value="&lt;Lance&gt;"' in response.text
    assert read(table, "log_csv", **wanted).status_code == 422


def test_another_tables_log_is_not_searched(table):
    theirs = Table("gurps", "Lothian")
    note(theirs.gm, theirs.roll(theirs.cadoc, "Sword"), "Attempted", "Zebra")
    assert len(found(theirs, words="zebra")) == 1
    assert found(table, words="zebra") == []
    assert read(table, "log", knight=theirs.cadoc.pk).status_code == 422
    assert read(table, "recap", theirs.adventure().pk).status_code == 404
