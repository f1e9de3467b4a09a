"""No page of a house, a fight or the chronicle asks more of the database as they grow."""

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Horse, Manor
from characters.operations import fates, holdings
from characters.operations.awards import award, enter_payment
from characters.operations.kin import Tie
from characters.operations.people import make_character
from chronicle.operations import add_to_chronicle
from rolls.operations.adventures import close_adventure
from rolls.operations.deleting import delete_character
from rolls.operations.fights import end_fight
from tests.cast import browser_of
from tests.characters.house import amend, child, relative, spouse
from tests.rolls.fighting import Fray

LEAVES = "family belongings glory accounts notes printed arms marry name_heir sheet_text stat_block"


def costs(table, urls):
    counted = {}
    for who in (table.gm, table.player):
        page = browser_of(who)
        for url in urls:
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                assert page.get(url).status_code == 200, url
            counted[who.seat.name, url] = len(queries)
    return counted


def test_a_houses_pages_and_the_chronicle_cost_the_same_for_twice_the_house(fifth):
    gm, cadoc = fifth.gm, fifth.cadoc
    amend(fifth, cadoc, birth_year=440)

    def grow():
        child(gm, cadoc, born=463, other_parent=spouse(gm, cadoc, born=440, year=460))
        relative(gm, cadoc, Tie.SQUIRE, "Wat", 470)
        fates.record_death(gm, child(gm, cadoc), 485)
        holdings.acquire(gm, cadoc, Manor, {"name": "Ham", "income": 240})
        holdings.improve(gm, Manor.objects.latest("pk"), "A mill")
        holdings.acquire(gm, cadoc, Horse, {"name": "Ash", "kind": "Rouncy", "birth_year": 480})
        enter_payment(gm, cadoc, 10, "A gift")
        award(gm, [cadoc], "glory", 10)
        fates.retire(gm, fifth.made(make_character(gm, "Sir Old")))
        delete_character(
            fifth.player,
            fifth.made(make_character(fifth.player, "Sir Slip", seat=fifth.player.seat)),
        )
        quest = fifth.adventure()
        fifth.roll(cadoc, "Sword", 10)
        end_fight(gm, Fray(fifth).fight)
        close_adventure(gm, quest, {})
        add_to_chronicle(gm, 485, "[[Sir Cadoc]] and [[Nobody]]")

    urls = [
        *(fifth.url(name, cadoc.pk) for name in LEAVES.split()),
        *map(fifth.url, ["deleted_people", "chronicle", "new_knight"]),
        fifth.url("annal", 485),
        fifth.url("search") + "?q=cadoc",
    ]
    grow()
    before = costs(fifth, urls)
    grow()
    assert costs(fifth, urls) == before


def test_a_fights_pages_cost_the_same_in_any_round(fifth):
    fray = Fray(fifth, copies=2, knights=[fifth.cadoc, fifth.elen])
    urls = [fray.url(), fray.url("fight_rounds"), fifth.url("sheet", fifth.cadoc.pk)]

    def fight_on():
        for place in (0, 1, 0, 1):
            fray.round(19, 19, place=place)
        return costs(fifth, urls)

    assert fight_on() == fight_on()
