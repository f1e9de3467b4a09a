import pytest
from django.core.exceptions import PermissionDenied

from campaign.operations.entries import undo
from characters.deleted import deletions
from characters.drafts import drafts_of
from characters.models import Character
from characters.operations import fates
from characters.operations.kin import Tie
from rolls.operations.adventures import close_adventure
from rolls.operations.calls import request_rolls, withdraw
from rolls.operations.deleting import bring_back, delete_character
from rolls.operations.fights import end_fight
from rulebook.refusal import Refusal
from tests.campaign.routes import campaign_urls
from tests.cast import browser_of, now, words
from tests.characters.house import amend, child, relative, spouse
from tests.rolls.fighting import Fray
from winter.census import hearths_of
from winter.operations.turning import open_winter


def listed(actor):
    return [Character.objects.get(pk=each.about) for each in deletions(actor.seat)]


def test_a_knight_is_deleted_and_comes_back_whole_with_the_log_intact(fifth):
    child(fifth.player, fifth.cadoc, other_parent=spouse(fifth.player, fifth.cadoc))
    fifth.roll(fifth.cadoc, "Sword", 10)
    page, pk = browser_of(fifth.gm), fifth.cadoc.pk

    def leaves():
        names = ("printed", "family", "belongings", "glory")
        return [words(page.get(fifth.url(name, pk))) for name in names]

    before = leaves()
    for _ in range(2):
        answer = page.post(fifth.url("delete_character", pk), {"key": "once"}, follow=True)
        assert "Bring back Sir Cadoc" in words(answer)
    assert page.get(fifth.url("sheet", pk)).status_code == 404
    assert "Sir Cadoc" not in words(page.get(fifth.url("roster")))
    assert "Sword 10" in words(page.get(fifth.url("log")))
    page.post(fifth.url("bring_back", pk))
    assert (leaves(), listed(fifth.gm)) == (before, [])


def test_the_deleted_drop_out_of_an_open_winter_and_rejoin_it(fifth):
    open_winter(fifth.gm, 485)
    delete_character(fifth.gm, fifth.cadoc)
    assert [each.head for each in hearths_of(fifth.campaign)] == [fifth.elen]
    bring_back(fifth.gm, fifth.cadoc)
    assert len(hearths_of(fifth.campaign)) == 2


def test_a_player_deletes_and_brings_back_only_their_own_unplayed_knight(fifth):
    fifth.roll(fifth.elen, "Sword")
    for player, someone in [
        (fifth.other, fifth.elen),
        (fifth.other, fifth.cadoc),
        (fifth.player, child(fifth.player, fifth.cadoc)),
    ]:
        with pytest.raises(PermissionDenied):
            delete_character(player, someone)
    delete_character(fifth.gm, fifth.elen)
    delete_character(fifth.player, fifth.cadoc)
    assert (listed(fifth.player), listed(fifth.other)) == ([fifth.cadoc], [])
    with pytest.raises(Refusal):
        bring_back(fifth.other, fifth.cadoc)
    bring_back(fifth.player, fifth.cadoc)
    delete_character(fifth.player, fifth.cadoc)


def test_after_a_winter_it_takes_the_gm_to_bring_someone_back(fifth):
    delete_character(fifth.player, fifth.cadoc)
    fifth.pass_winter()
    with pytest.raises(Refusal):
        bring_back(fifth.player, fifth.cadoc)
    bring_back(fifth.gm, fifth.cadoc)
    assert now(fifth.cadoc).present


def test_players_learn_nothing_of_a_hidden_npcs_deletion(fifth):
    delete_character(fifth.gm, bruce := fifth.npc())
    page = browser_of(fifth.player)
    for name in ("log", "deleted_people"):
        assert "Bruce" not in page.get(fifth.url(name)).text
    assert page.post(fifth.url("bring_back", bruce.pk)).status_code == 404


def test_nobody_is_deleted_from_under_a_fight_or_a_request(fifth):
    fray, request = Fray(fifth), request_rolls(fifth.gm, [fifth.cadoc], ["Awareness"])
    with pytest.raises(Refusal, match="still in the fight"):
        delete_character(fifth.gm, fifth.cadoc)
    end_fight(fifth.gm, fray.fight)
    with pytest.raises(Refusal, match="waiting for Sir Cadoc"):
        delete_character(fifth.gm, fifth.cadoc)
    withdraw(fifth.gm, request)
    delete_character(fifth.gm, fifth.cadoc)


def test_a_deleted_parent_keeps_their_place_when_the_other_is_recorded(fifth):
    daughter = child(fifth.gm, fifth.cadoc)
    delete_character(fifth.gm, fifth.cadoc)
    mother = relative(fifth.gm, daughter, Tie.PARENT, "Anwen", 460)
    bring_back(fifth.gm, fifth.cadoc)
    assert set(now(daughter).parent_ids) == {fifth.cadoc.pk, mother.pk}


def test_nobody_comes_back_to_a_family_that_can_no_longer_be_so(fifth):
    daughter = child(fifth.gm, fifth.cadoc)
    deletion = delete_character(fifth.gm, fifth.cadoc)
    amend(fifth, daughter, birth_year=450)
    with pytest.raises(Refusal, match="descend from Sir Cadoc"):
        undo(fifth.gm, deletion)


def test_a_deleted_heir_keeps_the_inheritance_and_the_unfinished_making(fifth):
    heir = relative(fifth.gm, fifth.cadoc, Tie.PARENT, "Old Cadoc", 440)
    fates.succeed(fifth.player, fifth.cadoc, heir)
    delete_character(fifth.gm, heir)
    assert not drafts_of(fifth.player.seat)
    bring_back(fifth.gm, heir)
    assert (drafts_of(fifth.player.seat).get().heir, now(fifth.cadoc).heir) == (heir, heir)


def test_no_page_or_button_trips_over_what_a_deleted_knight_left_behind(fifth):
    quest = fifth.adventure()
    daughter = child(fifth.gm, fifth.cadoc)
    fray = Fray(fifth)
    entries = [fray.entry, fray.round(19, 19), fifth.roll(fifth.cadoc, "Sword", 5)]
    end_fight(fifth.gm, fray.fight)
    secret = fifth.roll(fifth.cadoc, "Honor", 15, secret=True)
    delete_character(fifth.gm, fifth.cadoc)
    page = browser_of(fifth.gm, htmx=True)
    urls = {
        url
        for entry in (*entries, secret)
        for name, url in campaign_urls(
            fifth, number=entry.number, adventure_id=quest.pk, character_id=daughter.pk
        ).items()
        if name != "stream"
    }
    for url in sorted(urls):
        assert page.get(url).status_code < 500
        if "/log/" in url and not url.endswith("/undo/"):
            assert page.post(url).status_code < 500
    close_adventure(fifth.gm, quest, {})
