import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from campaign.operations.seats import change_seat
from rolls.operations.rolling import roll
from tests.campaign.routes import campaign_urls
from tests.cast import Table, browser_of, words

FOR_ALL = {"table", "sheet", "odds", "log", "entry", "adventure", "roster", "seats", "winter"}
GM_ONLY = """
    undo settings add_seat edit_seat remove_seat invite invite_to_seat revoke new_npc set_check
    grant_chips award_glory glory_from check_from uncheck reveal withdraw find ask request passive
    reaction contest contest_odds new_adventure edit_adventure close_adventure reopen_adventure
    open_winter close_winter put_off_winter reopen_winter finish_winters finish_winter paper_checks
    mark_household unmark_household winter_ruling
"""


@pytest.fixture
def urls(fifth):
    """Every address in a campaign, each naming Cadoc or something of his."""
    return campaign_urls(
        fifth,
        adventure_id=fifth.adventure().pk,
        number=fifth.roll(fifth.cadoc, "Sword", 5).number,
    )


def statuses(page, urls, names):
    return {name: page.post(urls[name], {"stat": "Sword"}).status_code for name in names}


def test_a_visitor_is_sent_to_sign_in(urls):
    assert set(statuses(Client(), urls, urls.keys() - {"stream"}).values()) == {302}
    assert Client().get(urls["stream"]).status_code == 302
    answer = Client(headers={"HX-Request": "true"}).post(urls["roll"])
    assert "You are signed out" in words(answer)


def test_another_tables_gm_finds_nothing_here(urls):
    page = browser_of(Table("fifth", "Lothian").gm, htmx=True)
    assert set(statuses(page, urls, urls.keys() - {"stream"}).values()) == {404}
    assert page.get(urls["stream"]).status_code == 404


def test_a_gm_cannot_reach_these_knights_through_their_own_campaign(fifth):
    theirs = Table("fifth", "Lothian")
    page = browser_of(theirs.gm)
    for name, row in [
        ("roll", fifth.cadoc),
        ("close_adventure", fifth.adventure()),
        ("remove_seat", fifth.player.seat),
    ]:
        assert page.post(theirs.url(name, row.pk), {"stat": "Sword"}).status_code == 404


def test_a_spectator_reads_and_changes_nothing(fifth, urls):
    page, before = browser_of(fifth.spectator), fifth.latest()
    assert {page.get(urls[name]).status_code for name in FOR_ALL} == {200}
    statuses(page, urls, urls.keys() - {"leave"})
    assert fifth.latest() == before


def test_a_player_has_none_of_the_gms_tools(fifth, urls):
    names = GM_ONLY.split()
    assert statuses(browser_of(fifth.player, htmx=True), urls, names) == dict.fromkeys(names, 403)


def test_a_player_cannot_play_anothers_knight(fifth, urls):
    names = ["roll", "invoke", "inspire", "edit", "add_stat", "remove_stat", "note", "flag"]
    assert statuses(browser_of(fifth.other, htmx=True), urls, names) == dict.fromkeys(names, 403)


def test_an_npcs_sheet_is_the_gms_alone(fifth):
    url = fifth.npc().get_absolute_url()
    assert [browser_of(each).get(url).status_code for each in (fifth.gm, fifth.player)] == [
        200,
        404,
    ]


def test_a_request_on_its_way_when_a_role_changes_is_stopped(fifth):
    seat = fifth.campaign.seats.get(name="Perrin")
    change_seat(fifth.gm, seat, "Perrin", "spectator")
    with pytest.raises(PermissionDenied, match="has changed"):
        roll(fifth.player, fifth.cadoc, "Sword")
