import pytest
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.operations.entries import undo
from characters.models import Character, Marriage
from characters.operations import kin
from characters.operations.kin import Stranger, Tie
from characters.operations.people import make_character
from rulebook.refusal import Refusal
from tests.cast import browser_of, now, words
from tests.characters.house import amend, child, ledger, relative, spouse


def test_a_player_keeps_their_own_household(any_table):
    table, page = any_table, browser_of(any_table.player)
    page.post(table.url("marry", table.cadoc.pk), {"name": "Anwen", "birth_year": 465, "year": 483})
    wife, url = (
        Character.objects.get(name="Anwen"),
        table.url("add_relative", table.cadoc.pk, "child"),
    )
    page.post(url, {"name": "Nest", "gender": "woman", "birth_year": 484, "other_parent": wife.pk})
    nest = Character.objects.get(name="Nest")
    assert (nest.parent_ids, nest.seat) == ((table.cadoc.pk, wife.pk), table.player.seat)
    assert "484 · daughter" in words(page.get(table.url("family", table.cadoc.pk)))
    assert browser_of(table.other).post(url, {"name": "X", "birth_year": 484}).status_code == 403


@pytest.mark.parametrize(
    ("tie", "years", "reason"),
    [
        ("child", {"birth_year": 460}, "who was born in 464"),
        ("child", {"birth_year": 490}, "490 is still to come"),
        ("child", {"birth_year": 484, "died": 483}, "before being born"),
        ("parent", {"birth_year": 430, "died": 450}, "who died in 450"),
        ("sibling", {"birth_year": 466}, "a parent first"),
        ("squire", {"birth_year": 470, "died": 484}, "can't become"),
    ],
)
def test_impossible_kin_are_refused_with_the_reason_and_the_form(fifth, tie, years, reason):
    url = fifth.url("add_relative", fifth.cadoc.pk, tie)
    response = browser_of(fifth.player, htmx=True).post(url, {"name": "Gwalchmai", **years})
    assert reason in words(response)
    assert 'value="Gwalchmai"' in response.text
    assert not Character.objects.filter(name="Gwalchmai").exists()


def test_nobody_is_their_own_ancestor(fifth):
    with pytest.raises(Refusal, match="own ancestor"):
        kin.add_relative(fifth.gm, fifth.cadoc, Tie.PARENT, child(fifth.gm, fifth.cadoc))


def test_an_edit_or_an_undo_cannot_make_a_family_impossible(fifth):
    father = relative(fifth.gm, fifth.cadoc, Tie.PARENT, "Sir Amren", 440)
    with pytest.raises(Refusal, match="descend from"):
        amend(fifth, father, birth_year=470)
    aged = amend(fifth, father, birth_year=420)
    child(fifth.gm, father, born=438)
    with pytest.raises(Refusal, match="descend from"):
        undo(fifth.gm, aged)


def test_marriage_brings_the_spouses_glory_up_to_1000_and_undo_takes_it_back(fifth):
    entry = kin.marry(
        fifth.gm, fifth.cadoc, Stranger("Anwen", 465, glory=2400), 485, with_glory=True
    )
    assert ledger(fifth.cadoc)[-1] == ("Married Anwen", 1000)
    undo(fifth.gm, entry)
    assert (now(fifth.cadoc).glory, list(Marriage.of(fifth.cadoc))) == (fifth.cadoc.glory, [])
    assert not Character.objects.get(name="Anwen").present


def test_a_player_cannot_marry_a_knight_in_play_into_glory(fifth):
    fifth.roll(fifth.cadoc, "Sword")
    rich = fifth.made(make_character(fifth.player, "Dame Rich", seat=fifth.player.seat, glory=9000))
    for couple in (fifth.cadoc, rich), (rich, fifth.cadoc):
        with pytest.raises(PermissionDenied):
            kin.marry(fifth.player, *couple, 485, with_glory=True)
    with pytest.raises(PermissionDenied):
        kin.marry(fifth.player, fifth.cadoc, Stranger("Anwen", 465, glory=9000), 485)


def test_a_player_cannot_tie_anothers_knight_or_an_npc_to_their_own(fifth):
    npc = fifth.npc()
    amend(fifth, npc, shown=2)
    for other in fifth.elen, npc:
        with pytest.raises(PermissionDenied):
            kin.add_relative(fifth.player, fifth.cadoc, Tie.SQUIRE, other)
        with pytest.raises(PermissionDenied):
            kin.marry(fifth.player, fifth.cadoc, other, 485)


def test_a_marriage_is_dissolved_between_its_making_and_today_and_can_be_made_again(fifth):
    wife = spouse(fifth.player, fifth.cadoc)
    with pytest.raises(Refusal, match="already married"):
        kin.marry(fifth.player, fifth.cadoc, wife, 485)
    marriage = Marriage.objects.get()
    for year, reason in (482, "can't end in 482"), (490, "still to come"):
        with pytest.raises(Refusal, match=reason):
            kin.change_marriage(fifth.player, fifth.cadoc, marriage, {"ended": (None, year)})
    kin.change_marriage(fifth.player, fifth.cadoc, marriage, {"ended": (None, 484)})
    kin.marry(fifth.player, fifth.cadoc, wife, 485)
    assert [each.ended for each in Marriage.of(fifth.cadoc)] == [484, None]


def test_ties_are_cut_and_come_back_with_an_undo(fifth):
    spouse(fifth.player, fifth.cadoc)
    daughter = child(fifth.player, fifth.cadoc)
    struck = kin.strike_marriage(fifth.player, fifth.cadoc, Marriage.objects.get())
    cut = kin.cut_tie(fifth.player, daughter, fifth.cadoc)
    assert (Marriage.of(fifth.cadoc).count(), now(daughter).parent_ids) == (0, ())
    undo(fifth.gm, struck)
    undo(fifth.gm, cut)
    assert (Marriage.of(fifth.cadoc).count(), now(daughter).parent_ids) == (1, (fifth.cadoc.pk,))


def test_a_squire_rolls_at_once_and_other_kin_once_given_a_sheet(any_table):
    table, page = any_table, browser_of(any_table.player, htmx=True)
    squire = relative(table.player, table.cadoc, Tie.SQUIRE, "Wat", 470)
    wife = spouse(table.player, table.cadoc)
    for name in "sheet", "belongings", "notes", "printed", "edit", "stat_block":
        assert page.get(table.url(name, wife.pk)).status_code == 200
    page.post(table.url("give_sheet", wife.pk))
    for each in squire, wife:
        assert page.post(table.url("roll", each.pk), {"stat": "Courtesy"}).status_code == 200
        assert table.latest().about == each.pk


def test_a_household_is_handed_over_with_its_knight_but_not_his_brothers(fifth):
    player, cadoc = fifth.player, fifth.cadoc
    father = relative(player, cadoc, Tie.PARENT, "Sir Amren", 440)
    brother = fifth.made(make_character(player, "Sir Bran", seat=player.seat))
    kin.add_relative(player, cadoc, Tie.SIBLING, brother)
    wife, squire = spouse(player, cadoc), relative(player, cadoc, Tie.SQUIRE, "Wat", 470)
    going = [wife, squire, relative(player, squire, Tie.PARENT, "Hob", 440), child(player, cadoc)]
    staying = [father, brother, spouse(player, brother, "Lady Non")]

    entry = amend(fifth, cadoc, seat_id=fifth.other.seat.pk)
    assert {now(each).seat for each in going} == {fifth.other.seat}
    assert {now(each).seat for each in staying} == {player.seat}
    undo(fifth.gm, entry)
    assert {now(each).seat for each in going} == {player.seat}


def test_pages_and_births_take_no_more_queries_when_the_family_doubles(fifth):
    page, cadoc = browser_of(fifth.player, htmx=True), fifth.cadoc
    leaves = "family", "glory", "belongings", "accounts", "notes", "printed", "marry", "name_heir"
    urls = [fifth.url("roster"), *(fifth.url(name, cadoc.pk) for name in leaves)]
    birth = fifth.url("add_relative", cadoc.pk, "child"), {"name": "Nest", "birth_year": 485}

    def cost(send, *asked):
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert send(*asked).status_code == 200
        return len(queries)

    costs = []
    for _ in range(2):
        for _ in range(3):
            child(fifth.gm, cadoc, other_parent=spouse(fifth.gm, cadoc))
            relative(fifth.gm, cadoc, Tie.SQUIRE, "Wat", 470)
        costs.append([cost(page.post, *birth), *(cost(page.get, url) for url in urls)])
    assert costs[0] == costs[1]
