import pytest

from campaign.operations.entries import undo
from characters.holdings import holdings_of
from characters.models import Character, Item
from characters.operations.arrivals import copy_npc, make_npcs
from characters.queries import sheet_of
from characters.roster import search
from rulebook.refusal import Refusal
from tests.cast import browser_of, now, score, words
from tests.characters.house import amend


def test_every_template_gives_someone_who_rolls_and_has_a_short_block(any_table):
    page = browser_of(any_table.gm, htmx=True)
    for template in any_table.campaign.rules.preset.foes:
        page.post(any_table.url("new_npc"), {"template": template, "shown": 0})
        npc = Character.objects.latest("pk")
        assert any_table.roll(npc, list(sheet_of(npc).names())[-1]).about == npc.pk
        assert "Attributes" in words(page.get(any_table.url("stat_block", npc.pk)))
    assert Character.objects.filter(is_knight=False).count() >= 6


def test_copies_are_numbered_and_go_their_own_way(fifth):
    first = fifth.made(make_npcs(fifth.gm, template="bandit", copies=2))
    fifth.set_scores(first, {"Valorous": 19})
    copy = fifth.made(entry := copy_npc(fifth.gm, first))
    fifth.set_scores(first, {"Valorous": 4})
    assert [each.name for each in search(fifth.gm.seat, "band")] == [
        "Bandit",
        "Bandit 1",
        "Bandit 2",
    ]
    assert score(copy, "Valorous") == 19
    assert list(map(str, holdings_of(Item, copy))) == list(map(str, holdings_of(Item, first)))
    undo(fifth.gm, entry)
    assert not now(copy).present
    with pytest.raises(Refusal, match="Only an NPC"):
        copy_npc(fifth.gm, fifth.cadoc)


def test_the_roster_is_searched_by_words_and_by_whole_tags(fifth):
    bruce, aelle = fifth.npc(), fifth.npc("Aelle")
    amend(fifth, bruce, tags="foe, saxon shore", description="A robber in a red cloak")
    amend(fifth, aelle, tags="foe, saxon")
    assert list(search(fifth.gm.seat, "RED robber")) == [bruce]
    assert list(search(fifth.gm.seat, tag="saxon")) == [aelle]
    assert list(search(fifth.gm.seat, show="npcs")) == [aelle, bruce]
