"""A foe's numbers reach no player by any route, until the GM shows them."""

import json
import re
from dataclasses import replace

import pytest

from campaign.access import Shown
from campaign.models import Audience
from campaign.stream.news import news
from campaign.typed_dice import TypedDice
from characters.models import Item
from characters.operations.holdings import acquire
from characters.operations.people import edit_character
from rolls.facts.calls import Asked
from rolls.operations import blows
from rolls.operations.calls import answer_call, start_contest
from rolls.operations.fights import end_fight
from rulebook.fights.reckoning import Rulings
from tests.campaign.routes import campaign_urls
from tests.cast import browser_of, words
from tests.rolls.fighting import Fray

# SIZ, CON, hit points, skill, armour, damage dice, and the hit points left after the blow below.
MARKED = re.compile(r"(?<![\w#:/.-])(83|89|172|97|71|7d6|14d6|167)(?![\w%/:])")
OGRE_HITS = 15, 5, *[1] * 14, 1
"""The knight misses, the ogre's critical does 14, and the knight stays up."""


@pytest.fixture
def fray(fifth):
    ogre = fifth.npc("The ogre")
    fifth.set_scores(ogre, {"SIZ": 83, "CON": 89, "Axe": 97})
    for values in (
        {"kind": "weapon", "name": "Club", "skill": "Axe", "damage": "7d6"},
        {"kind": "armour", "name": "Hide", "protection": 61},
    ):
        acquire(fifth.gm, ogre, Item, values)
    fray = Fray(fifth, template="", foes=[ogre])
    fray.stance(1, weapon="Club")
    return fray


def play(fray):
    """The ogre hits, is hit for 5, and hits again with dice that the GM has yet to type."""
    gm = fray.table.gm
    fray.round(*OGRE_HITS)
    fray.apply(fray.strike(*OGRE_HITS), rulings=Rulings({"wound:1:ruled": 5}))
    struck = fray.strike(by=replace(gm, typed=TypedDice("15")))
    blows.roll_on(replace(gm, typed=TypedDice("5")), struck)


def everything_for(actor, fray):
    table, texts = fray.table, []
    page, last = browser_of(actor), table.latest().number
    urls = set(campaign_urls(table, number=fray.entry.number, place=1).values())
    urls |= set(campaign_urls(table, character_id=fray[1].character_id).values())
    urls |= {f"{fray.url('fight_rounds')}?round={n}" for n in (1, 2, 3)}
    urls |= {table.url("entry", n) for n in range(fray.entry.number, last + 1)}
    for url in urls - {table.url("stream")}:
        response = page.get(url)
        if response.get("Content-Type", "").startswith("text/html") and not response.streaming:
            texts.append(words(response))
    audience = Audience.GMS if actor.seat.is_gm else Audience.TABLE
    texts.append(news(table.id, audience, fray.entry.number - 1, last).events.decode())
    entries = table.campaign.entries.filter(audience__lte=audience)
    texts += [json.dumps(data) for data in entries.values_list("data", flat=True)]
    return " ".join(texts)


def test_the_gm_sees_every_figure_and_a_player_none(fifth, fray):
    play(fray)
    assert {"172", "97", "71", "7d6", "167"} <= set(MARKED.findall(everything_for(fifth.gm, fray)))
    for reader in (fifth.player, fifth.spectator):
        seen = everything_for(reader, fray)
        assert "The ogre hits Sir Cadoc for 14" in seen
        assert MARKED.findall(seen) == []


@pytest.mark.usefixtures("loaded_pages")
def test_the_answers_to_a_players_own_taps_hold_none(fifth, fray):
    page = browser_of(fifth.player, htmx=True)
    fifth.dice.load(5, *[1] * 14)
    answers = [page.post(fray.url("strike", 0), {"way": "strike", "faces": "15"})]
    # The blow of 14 calls for a DEX roll, and this is sent twice.
    for _ in range(2):
        url = fifth.url("roll_on", fray.melee.pending[0].number)
        answers.append(page.post(url, {"faces": "1", "key": "k"}))
    assert "Sir Cadoc stays up" in words(answers[-1])
    assert MARKED.findall(" ".join(map(words, answers))) == []


def test_shown_numbers_are_seen_from_then_on(fifth, fray):
    fray.stance(1, shown=True)
    fray.round(*OGRE_HITS)
    seen = words(browser_of(fifth.player).get(fray.url()))
    assert {"172", "97", "71", "7d6"} <= set(MARKED.findall(seen))
    end_fight(fifth.gm, fray.fight)
    assert browser_of(fifth.player).get(fray[1].character.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("shown", [Shown.NOTHING, Shown.NAME])
def test_a_contest_keeps_a_hidden_npcs_numbers_too(fifth, fray, shown):
    ogre = fray[1].character
    if shown != ogre.shown:
        edit_character(fifth.gm, ogre, details={"shown": (ogre.shown, shown)})
    knight = Asked(who="Sir Cadoc", character=fifth.cadoc.pk, stats=("Sword",))
    npc = Asked(who="The ogre", character=ogre.pk, stats=("Axe",), is_knight=False)
    contest = start_contest(fifth.gm, knight, npc)
    fifth.dice.load(19, 5)
    answer_call(fifth.player, contest, 0, "Sword")
    card = words(browser_of(fifth.player).get(contest.get_absolute_url()))
    assert ("The ogre wins" in card, "Axe" in card, "Chances" in card) == (True, False, False)
    assert MARKED.findall(everything_for(fifth.player, fray)) == []
    assert "Axe 97" in words(browser_of(fifth.gm).get(fifth.url("log")))
