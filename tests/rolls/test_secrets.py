"""Until a secret is revealed, nothing tells a player of it."""

import re

import pytest
from django.core.exceptions import PermissionDenied

from campaign.models import Audience
from campaign.operations.entries import undo
from campaign.stream.news import news
from rolls.facts.calls import Meeting
from rolls.operations.adventures import close_adventure
from rolls.operations.calls import roll_passive
from rolls.operations.reactions import roll_reaction
from rolls.operations.results import note, reveal
from rolls.operations.rolling import roll, throw_dice
from rulebook.checks import Mark
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, words
from winter.operations import open_winter

ENTRY_ROUTES = ["entry", "spend", "note", "go_on", "flag", "undo", "reveal", "glory_from"]


def keep_secrets(table):
    fumble = table.roll(table.cadoc, "Awareness", 6, 6, 6, secret=True)
    note(table.gm, fumble, "Complication", "He misses the ambush")
    roll_passive(table.gm, [table.cadoc], "Awareness", 0)
    roll_reaction(table.gm, table.cadoc, Meeting(npc="The abbot"), secret=True)
    throw_dice(table.gm, Dice(2), "Saxons in the wood", secret=True)
    table.set_scores(table.npc(), {"Sword": 19})
    return fumble


def test_every_page_reads_the_same_after_secrets_as_before(gurps):
    adventure, knight = gurps.adventure(), gurps.cadoc.pk
    gurps.roll(gurps.cadoc, "Sword")
    urls = [
        *map(gurps.url, ["table", "log", "roster", "seats"]),
        *(gurps.url(name, knight) for name in ["sheet", "odds", "edit"]),
        gurps.url("adventure", adventure.pk),
        gurps.url("winter", 485),
    ]
    player, gm = browser_of(gurps.player), browser_of(gurps.gm)

    def seen():
        # The GM reads first, so that anything cached for a GM would be there to leak.
        return [(gm.get(url).status_code, words(player.get(url))) for url in urls]

    before = seen()
    keep_secrets(gurps)
    assert seen() == before
    assert {status for status, _ in before} == {200}
    assert "He misses the ambush" in words(gm.get(gurps.url("log")))
    assert list(marks(gurps.cadoc)) == ["Sword"]


def test_the_stream_carries_secrets_to_gms_alone(gurps):
    after = gurps.campaign.last_entry
    keep_secrets(gurps)
    last = gurps.campaign.last_entry
    assert b"ambush" in news(gurps.id, Audience.GMS, after, last).events
    assert news(gurps.id, Audience.TABLE, after, last).events == b""
    stream = browser_of(gurps.player).get(gurps.url("stream"), {"after": after})
    assert b"entries" not in stream.getvalue()


def test_a_secret_is_refused_just_as_an_entry_that_does_not_exist(gurps):
    number, page = keep_secrets(gurps).number, browser_of(gurps.player, htmx=True)
    asked = {"outcome": "success", "passion": "Honor"}
    for route in ENTRY_ROUTES:
        secret, missing = (page.post(gurps.url(route, each), asked) for each in (number, 9999))
        assert secret.status_code in (403, 404)
        assert (secret.status_code, words(secret)) == (missing.status_code, words(missing))


def test_only_a_gm_rolls_in_secret(gurps):
    with pytest.raises(PermissionDenied):
        roll(gurps.player, gurps.cadoc, "DX", secret=True)
    with pytest.raises(PermissionDenied):
        throw_dice(gurps.player, Dice(1), secret=True)


def test_revealing_shows_the_roll_once_and_leaves_its_check_but_not_the_gms_notes(gurps):
    fumble = keep_secrets(gurps)
    told = reveal(gurps.gm, fumble)
    log = words(browser_of(gurps.player).get(gurps.url("log")))
    assert re.findall("Fumble|ambush", log.partition("Save as")[2]) == ["Fumble"]
    assert marks(gurps.cadoc) == {"Awareness": Mark.STAR}
    with pytest.raises(Refusal, match="no secret"):
        reveal(gurps.gm, fumble)
    with pytest.raises(Refusal, match=f"First undo #{told.number}"):
        undo(gurps.gm, fumble)


def test_secret_rolls_are_revealed_or_discarded_before_settling(gurps):
    loose = gurps.roll(gurps.cadoc, "DX", secret=True)
    adventure = gurps.adventure()
    ridden = gurps.roll(gurps.cadoc, "DX", secret=True)
    with pytest.raises(Refusal, match=f"secret rolls: #{ridden.number}"):
        close_adventure(gurps.gm, adventure, {})
    reveal(gurps.gm, ridden)
    close_adventure(gurps.gm, adventure, {})
    with pytest.raises(Refusal, match=f"secret rolls: #{loose.number}"):
        open_winter(gurps.gm, 485)
    undo(gurps.gm, loose)
    open_winter(gurps.gm, 485)
