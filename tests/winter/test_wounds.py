from characters.models import wounds_of
from rolls.operations.wounds import give_wound
from tests.cast import browser_of, words
from winter.operations import open_winter, pass_whole_winter


def test_a_wound_taken_while_winter_is_open_is_the_next_years_and_stays(fifth):
    give_wound(fifth.gm, fifth.cadoc, 4, "A boar in autumn")
    open_winter(fifth.gm, 485)
    give_wound(fifth.gm, fifth.cadoc, 3, "A fall in spring")
    pass_whole_winter(fifth.gm)
    assert [wound.cause for wound in wounds_of(fifth.cadoc.pk)] == ["A fall in spring"]


def test_the_sheet_of_a_knight_with_an_attribute_at_3_says_bedridden(fifth):
    page, said = browser_of(fifth.player), []
    for dexterity in (4, 3):
        fifth.set_scores(fifth.cadoc, {"DEX": dexterity})
        said.append("HP 27 bedridden" in words(page.get(fifth.cadoc.get_absolute_url())))
    assert said == [False, True]


def test_the_board_tells_the_gm_of_a_dying_knight_before_winter_heals_them(fifth):
    def board():
        return words(browser_of(fifth.gm).get(fifth.url("winter", 485)))

    give_wound(fifth.gm, fifth.cadoc, 26, "A boar")
    assert "Dying" not in board()
    give_wound(fifth.gm, fifth.cadoc, 1, "A thorn")
    assert "Dying of wounds" in board()
    open_winter(fifth.gm, 485)
    assert board().count("Dying of wounds") == 1
