from characters.models import wounds_of
from rolls.operations.wounds import give_wound
from winter.operations import open_winter, pass_whole_winter


def test_a_wound_taken_while_winter_is_open_is_the_next_years_and_stays(fifth):
    give_wound(fifth.gm, fifth.cadoc, 4, "A boar in autumn")
    open_winter(fifth.gm, 485)
    give_wound(fifth.gm, fifth.cadoc, 3, "A fall in spring")
    pass_whole_winter(fifth.gm)
    assert [wound.cause for wound in wounds_of(fifth.cadoc.pk)] == ["A fall in spring"]
