import pytest
from django.core.exceptions import PermissionDenied

from campaign.operations.entries import undo
from characters.family import heirs_of
from characters.holdings import holdings_of
from characters.models import Horse, Manor
from characters.operations import fates, holdings, kin, making
from characters.operations.awards import award, enter_payment
from characters.operations.kin import Tie
from characters.operations.people import make_character
from characters.queries import keeps_accounts, knights_of, sheet_of
from rulebook.refusal import Refusal
from tests.cast import browser_of, now, score, words
from tests.characters.house import amend, child, fill, ledger, newest_draft, relative


def grown_child(table, name="Morfudd", born=464):
    amend(table, table.cadoc, birth_year=440)
    return child(table.player, table.cadoc, name, born)


def bereaved(table, glory=8000):
    """Cadoc's daughter, after his death."""
    amend(table, table.cadoc, glory=glory, birth_year=440)
    holdings.acquire(table.gm, table.cadoc, Manor, {"name": "Tisbury", "income": 1440})
    enter_payment(table.gm, table.cadoc, 500, "A ransom")
    daughter = child(table.player, table.cadoc, born=464, gender="woman")
    fates.record_death(table.gm, table.cadoc, 485)
    return daughter


def test_a_heroic_death_is_in_the_ledger_keeps_the_sheet_and_can_be_undone(fifth):
    entry = fates.record_death(fifth.gm, fifth.cadoc, 485, "At the ford.", heroic=True)
    assert ledger(fifth.cadoc)[-1] == ("A heroic death", 1000)
    assert (knights_of(fifth.id), score(fifth.cadoc, "Sword")) == ([fifth.elen], 10)
    assert "Died in 485, aged 21" in words(
        browser_of(fifth.player).get(fifth.cadoc.get_absolute_url())
    )
    undo(fifth.gm, entry)
    assert (now(fifth.cadoc).died, now(fifth.cadoc).glory) == (None, fifth.cadoc.glory)


def test_only_a_gm_kills_a_knight_makes_a_hero_or_raises_the_dead(fifth):
    with pytest.raises(PermissionDenied):
        fates.record_death(fifth.player, fifth.cadoc, 485)
    with pytest.raises(PermissionDenied):
        fates.record_death(fifth.player, child(fifth.player, fifth.cadoc), 485, heroic=True)
    fates.record_death(fifth.gm, fifth.cadoc, 485)
    form = browser_of(fifth.player).get(fifth.url("edit", fifth.cadoc.pk)).context["form"]
    assert "died" not in form.fields


def test_an_impossible_death_keeps_what_was_typed(fifth):
    child(fifth.gm, fifth.cadoc, born=484)
    url = fifth.url("record_death", fifth.cadoc.pk)
    response = browser_of(fifth.gm, htmx=True).post(url, {"year": 480, "cause": "A boar"})
    assert ("who died in 480" in words(response), "A boar" in response.text) == (True, True)
    assert now(fifth.cadoc).died is None


@pytest.mark.parametrize(
    ("preset", "glory", "share"),
    [("gurps", 8000, 800), ("fifth", 8000, 800), ("sixth", 8000, 2000), ("sixth", 20000, 4000)],
)
def test_an_heir_takes_a_share_of_glory_and_all_the_goods(request, preset, glory, share):
    table = request.getfixturevalue(preset)
    daughter, horses = bereaved(table, glory), holdings_of(Horse, table.cadoc)
    response = browser_of(table.player).post(
        table.url("name_heir", table.cadoc.pk), {"heir": daughter.pk}
    )
    assert response.url == table.url("draft_step", newest_draft().pk, "name")
    making.finish_draft(table.player, fill(table, newest_draft()))

    heir = now(daughter)
    assert ledger(heir)[:2] == [("Inherited from Sir Cadoc", share), ("Knighted", 1000)]
    assert (heir.seat, heir.coat, heir.money) == (table.player.seat, table.cadoc.coat, 500)
    assert [each.name for each in holdings_of(Manor, heir)] == ["Tisbury"]
    assert (holdings_of(Horse, heir), heir in knights_of(table.id)) == (horses, True)
    assert (now(table.cadoc).glory, now(table.cadoc).money) == (glory, 0)
    assert not keeps_accounts(table.player.seat, heir)


def test_a_succession_is_undone_step_by_step(any_table):
    table, daughter = any_table, bereaved(any_table)
    death, succession = table.latest(), fates.succeed(table.player, table.cadoc, daughter)
    knighting = making.finish_draft(table.player, fill(table, newest_draft()))
    for too_soon in death, succession:
        with pytest.raises(Refusal, match="First undo"):
            undo(table.gm, too_soon)
    for entry in knighting, succession, death:
        undo(table.gm, entry)
    daughter, cadoc = now(daughter), now(table.cadoc)
    assert (daughter.is_knight, daughter.glory, list(sheet_of(daughter).stats)) == (False, 0, [])
    assert (cadoc.died, cadoc.heir, cadoc.money, newest_draft().present) == (None, None, 500, False)
    assert len(holdings_of(Manor, cadoc)) == 1


def test_what_an_npc_earned_before_succeeding_brings_no_level(gurps):
    amend(gurps, gurps.cadoc, birth_year=440)
    kin.add_relative(gurps.gm, gurps.cadoc, Tie.CHILD, son := gurps.npc())
    award(gurps.gm, [son], "glory", 2500)
    fates.succeed(gurps.gm, gurps.cadoc, son)
    assert (now(son).glory, now(son).rewarded) == (3600, (3, 3000))


def test_a_knight_is_succeeded_once(fifth):
    daughter = bereaved(fifth)
    son = child(fifth.player, fifth.cadoc, "Bran", 463)
    fates.succeed(fifth.player, fifth.cadoc, daughter)
    with pytest.raises(Refusal, match="already been succeeded"):
        fates.succeed(fifth.player, fifth.cadoc, son)


def test_an_heir_who_dies_unknighted_stays_so(fifth):
    fates.succeed(fifth.player, fifth.cadoc, daughter := bereaved(fifth))
    fates.record_death(fifth.gm, daughter, 485)
    assert "Go on making" not in words(browser_of(fifth.player).get(fifth.url("roster")))
    with pytest.raises(Refusal, match="no longer in play"):
        making.finish_draft(fifth.player, fill(fifth, newest_draft()))


def test_naming_an_heir_retires_a_living_knight_and_passes_on_the_squire(fifth):
    squire = relative(fifth.player, fifth.cadoc, Tie.SQUIRE, "Wat", 470)
    fates.succeed(fifth.player, fifth.cadoc, daughter := grown_child(fifth))
    assert (now(fifth.cadoc).retired, now(squire).squire_of) == (True, daughter)


def test_an_heir_must_be_as_old_as_a_new_knight_and_the_inheritance_waits(fifth):
    youth = grown_child(fifth, born=465)
    fates.record_death(fifth.gm, fifth.cadoc, 485)
    refused = browser_of(fifth.player).get(fifth.url("name_heir", fifth.cadoc.pk))
    assert "no living relative of 21 or more" in words(refused)
    with pytest.raises(Refusal, match="of age"):
        fates.succeed(fifth.gm, fifth.cadoc, youth)
    fifth.pass_winter()
    fates.succeed(fifth.player, fifth.cadoc, youth)
    assert now(youth).is_knight


def test_a_retirement_can_be_undone(fifth):
    entry = fates.retire(fifth.player, fifth.cadoc)
    assert fifth.cadoc not in knights_of(fifth.id)
    undo(fifth.gm, entry)
    assert fifth.cadoc in knights_of(fifth.id)


def test_the_dead_and_other_players_knights_are_no_heirs(fifth):
    child(fifth.gm, fifth.cadoc, died=485)
    kin.marry(fifth.gm, fifth.cadoc, fifth.elen, 485)
    assert heirs_of(fifth.gm.seat, fifth.cadoc) == {}
    with pytest.raises(Refusal, match="isn't a living relative"):
        fates.succeed(fifth.gm, fifth.cadoc, fifth.elen)


def test_a_player_cannot_invent_a_rich_father_for_a_knight_in_play(fifth):
    player = fifth.player
    rich = fifth.made(make_character(player, "Sir Rich", seat=player.seat, age=60, glory=900_000))
    kin.add_relative(player, rich, Tie.CHILD, fifth.cadoc)
    fates.retire(player, rich)
    with pytest.raises(PermissionDenied):
        fates.succeed(player, rich, fifth.cadoc)


def test_a_spare_waits_off_the_screen_until_he_succeeds(fifth):
    relative(fifth.player, fifth.cadoc, Tie.PARENT, "Sir Amren", 440)
    spare = fifth.made(make_character(fifth.player, "Sir Bran", seat=fifth.player.seat))
    kin.add_relative(fifth.player, fifth.cadoc, Tie.SIBLING, spare)
    amend(fifth, spare, spare=True)
    assert spare not in knights_of(fifth.id)
    fates.record_death(fifth.gm, fifth.cadoc, 485)
    fates.succeed(fifth.player, fifth.cadoc, spare)
    assert knights_of(fifth.id) == [fifth.elen, spare]
