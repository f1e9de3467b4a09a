import pytest
from django.core.exceptions import PermissionDenied

from characters.operations.people import make_character
from characters.queries import sheet_of
from rulebook.sheet import Kind
from tests.cast import browser_of, now


@pytest.mark.parametrize(
    ("preset", "scores", "chips"),
    [
        ("gurps", {"ST": 12, "Sword": 7, "Homage": 15}, 5),
        ("fifth", {"CON": 15, "Sword": 10, "Pious": 10}, 0),
        ("sixth", {"CON": 15, "Sword": 6, "Spiritual": 10}, 0),
    ],
)
def test_a_name_is_enough(request, preset, scores, chips):
    knight = request.getfixturevalue(preset).cadoc
    sheet = sheet_of(knight)
    assert {name: sheet.score(name) for name in scores} == scores
    assert (len(sheet.of_kind(Kind.TRAIT)), knight.age_in(485), knight.chips) == (13, 21, chips)


def test_a_knight_with_a_past_earns_no_reward_a_second_time(gurps):
    knight = gurps.made(make_character(gurps.gm, "Sir Old", age=30, glory=4200, chips=1))
    gurps.pass_winter()
    assert (now(knight).glory, now(knight).chips, now(knight).age_in(486)) == (4200, 1, 31)


def test_players_make_only_their_own_knights(gurps):
    for details in ({"seat": gurps.other.seat}, {"seat": gurps.player.seat, "is_knight": False}):
        with pytest.raises(PermissionDenied):
            make_character(gurps.player, "Sir Sly", **details)


def test_a_new_knight_joins_the_one_open_adventure(gurps):
    adventure = gurps.adventure()
    assert gurps.made(make_character(gurps.gm, "Sir Late")) in adventure.party.all()


def test_my_knight_leads_to_the_only_one_in_play_or_else_to_the_table(gurps):
    page = browser_of(gurps.player)
    assert page.get(gurps.url("my_knight")).url == gurps.cadoc.get_absolute_url()
    make_character(gurps.player, "Sir Second", seat=gurps.player.seat)
    assert page.get(gurps.url("my_knight")).url == gurps.url("table")
