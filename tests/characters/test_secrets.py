"""Marked text is planted wherever only a GM should look, and then a player looks everywhere."""

import re
from types import SimpleNamespace

import pytest

from campaign.access import Shown
from campaign.models import Audience
from campaign.operations.entries import undo
from characters.models import Manor, Marriage
from characters.operations import fates, holdings, kin, papers
from characters.operations.awards import enter_payment
from characters.operations.kin import Tie
from characters.operations.stats import add_stat
from rulebook.sheet import Kind
from tests.campaign.routes import campaign_urls, routes
from tests.cast import browser_of, words
from tests.characters.house import amend, child, ledger

BORN = 317
MARKED = re.compile(rf"XYZZY|(?<![\w#/-]){BORN}(?![\w/-])", re.IGNORECASE)


@pytest.fixture
def planted(fifth):
    gm, cadoc = fifth.gm, fifth.cadoc
    hidden, wife, named, known = map(fifth.npc, ["Xyzzy I", "Xyzzy II", "Merlin", "Earl Roderick"])
    for npc in hidden, named:
        amend(fifth, npc, birth_year=BORN)
        add_stat(gm, npc, Kind.SKILL, "Xyzzy lore", 9)
        holdings.acquire(gm, npc, Manor, {"name": "Xyzzy Hall", "income": 1})
        enter_payment(gm, npc, 5, "Xyzzy's bribe")
        papers.write_notes(gm, npc, Audience.TABLE, {"text": ("", "Xyzzy")})
        undo(gm, fifth.roll(npc, "Xyzzy lore", secret=True), "Xyzzy")
    amend(fifth, hidden, description="Xyzzy")
    amend(fifth, named, shown=Shown.NAME, lord="Xyzzy", homeland="Xyzzy")
    amend(fifth, known, shown=Shown.EVERYTHING)
    for each in hidden, named, known, cadoc:
        papers.write_notes(gm, each, Audience.GMS, {"text": ("", "Xyzzy")})
        amend(fifth, each, tags="xyzzy")
    undo(gm, amend(fifth, known, tags="xyzzy too"))
    for parent in hidden, named:
        kin.add_relative(gm, cadoc, Tie.PARENT, parent)
    kin.marry(gm, cadoc, wife, 483, with_glory=True)
    child(gm, wife, "Xyzzy III", other_parent=cadoc)
    kin.add_relative(gm, cadoc, Tie.SQUIRE, fifth.npc("Xyzzy IV"))
    fates.record_death(gm, named, 484, "Xyzzy")
    return SimpleNamespace(hidden=hidden, wife=wife, named=named, known=known)


def everything_read_by(actor, table, people):
    page, urls = browser_of(actor), set()
    for each in people:
        chosen = {"other_id": each.pk, "marriage_id": Marriage.objects.get().pk, "tie": "child"}
        urls |= set(campaign_urls(table, character_id=each.pk, **chosen).values())
    urls |= {table.url("entry", n) for n in range(1, table.latest().number + 1)}
    urls.discard(table.url("stream"))
    return {url: page.get(url).getvalue().decode(errors="replace") for url in urls}


def test_no_page_tells_a_player_anything_marked(fifth, planted):
    people = [fifth.cadoc, *vars(planted).values()]
    pages = everything_read_by(fifth.player, fifth, people)
    assert len(pages) > len(routes())
    assert {url: found for url, text in pages.items() if (found := MARKED.findall(text))} == {}
    family = fifth.url("family", fifth.cadoc.pk)
    assert "Merlin" in pages[family]
    assert {"Xyzzy", str(BORN)} <= set(MARKED.findall(browser_of(fifth.gm).get(family).text))


def test_a_sheet_that_the_gm_prints_can_be_handed_out(fifth, planted):
    assert not MARKED.search(browser_of(fifth.gm).get(fifth.url("printed", fifth.cadoc.pk)).text)


def test_no_search_finds_by_a_secret(fifth, planted):
    page = browser_of(fifth.player)

    def found(**asked):
        return list(page.get(fifth.url("roster"), asked).context["people"])

    assert (found(q="xyzzy"), found(tag="xyzzy")) == ([], found())


def test_a_secret_marriage_leaves_no_gap_to_wonder_at(fifth, planted):
    page = browser_of(fifth.player)
    assert "Other parent" not in words(page.get(fifth.url("add_relative", fifth.cadoc.pk, "child")))
    assert ledger(fifth.cadoc)[-1] == ("Awarded by the GM", 1000)
    assert (
        "…"
        not in page.get(fifth.url("family", fifth.cadoc.pk)).text.split("<svg")[1].split("</svg")[0]
    )


def test_a_refusal_names_no_secret(fifth, planted):
    page, cadoc = browser_of(fifth.player, htmx=True), fifth.cadoc
    parent = {"name": "Ygraine", "birth_year": 440}
    third_parent = page.post(fifth.url("add_relative", cadoc.pk, "parent"), parent)
    late_sibling = page.post(
        fifth.url("add_relative", cadoc.pk, "sibling"), parent | {"birth_year": 300}
    )
    for response in third_parent, late_sibling:
        assert "only the GM knows" in words(response)
        assert not MARKED.search(response.text)
    assert page.post(fifth.url("cut_tie", cadoc.pk, planted.hidden.pk)).status_code == 404


def test_a_name_in_the_tree_leads_to_what_is_known(fifth, planted):
    response = browser_of(fifth.player).get(fifth.url("family", planted.named.pk), follow=True)
    assert "Merlin No more is known" in words(response)


def test_an_entry_keeps_the_audience_that_it_was_logged_for(fifth):
    npc, page = fifth.npc(), browser_of(fifth.player)
    before = enter_payment(fifth.gm, npc, 5, "A bribe")
    amend(fifth, npc, shown=Shown.EVERYTHING)
    during = enter_payment(fifth.gm, npc, 5, "A gift")
    undone = undo(fifth.gm, before)
    amend(fifth, npc, shown=Shown.NOTHING, name="Xyzzy")
    undo(fifth.gm, during)
    log = words(page.get(fifth.url("log")))
    assert ("A gift" in log, "bribe" in log, "Xyzzy" in log) == (True, False, False)
    assert page.get(fifth.url("entry", undone.number)).status_code == 404
