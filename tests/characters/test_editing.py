import pytest
from django.core.exceptions import PermissionDenied

from campaign.operations.entries import undo
from characters.operations.fates import succeed
from characters.operations.kin import Tie
from characters.operations.people import edit_character
from rulebook.checks import Mark
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, now, score, words
from tests.characters.house import relative
from tests.chronicle.everything import knight_the_heir


def edit_page(table, actor, character):
    """Open the edit page, and give a function that saves it with some boxes changed."""
    page, url = browser_of(actor), table.url("edit", character.pk)
    shown = {
        box.name: box.value() for box in page.get(url).context["form"] if box.value() is not None
    }
    return lambda changes: page.post(url, shown | changes)


@pytest.mark.parametrize(
    ("side", "typed", "pair"), [("Cowardly", 8, (12, 8)), ("Valorous", 22, (22, 0))]
)
def test_one_side_of_a_pair_moves_the_other_and_is_logged(fifth, side, typed, pair):
    edit_page(fifth, fifth.player, fifth.cadoc)({f"score:{side}": typed})
    assert (score(fifth.cadoc, "Valorous"), score(fifth.cadoc, "Cowardly")) == pair
    assert fifth.latest().fact.headline().endswith(f"→ {typed}")
    undo(fifth.gm, fifth.latest())
    assert (score(fifth.cadoc, "Valorous"), score(fifth.cadoc, "Cowardly")) == (15, 5)


def test_a_pair_that_does_not_total_20_is_refused(fifth):
    with pytest.raises(Refusal, match="total 20"):
        fifth.set_scores(fifth.cadoc, {"Valorous": 12, "Cowardly": 12})


def test_on_3d6_skills_follow_their_attribute(gurps):
    gurps.set_scores(gurps.cadoc, {"DX": 14, "Lance": 13})
    assert (score(gurps.cadoc, "Sword"), score(gurps.cadoc, "Lance")) == (9, 13)


def test_a_player_edits_and_rolls_for_their_squire_and_their_heir(fifth):
    squire = relative(fifth.player, fifth.cadoc, Tie.SQUIRE, "Wat", 470)
    succeed(fifth.gm, fifth.cadoc, relative(fifth.player, fifth.cadoc, Tie.PARENT, "Amren", 440))
    for each in squire, knight_the_heir(fifth.gm):
        edit_page(fifth, fifth.player, each)({"score:Cowardly": 19})
        assert (score(each, "Valorous"), score(each, "Cowardly")) == (1, 19)
        asked = {"stat": "Cowardly", "faces": "19"}
        browser_of(fifth.player).post(fifth.url("roll", each.pk), asked)
        assert (fifth.latest().about, fifth.latest().fact.outcome) == (each.pk, "critical")


def test_an_npc_is_edited_as_a_knight_is(fifth):
    npc = fifth.npc()
    edit_page(fifth, fifth.gm, npc)({"score:Sword": 19, "age": 40})
    assert (score(npc, "Sword"), now(npc).age_in(485)) == (19, 40)


def test_an_old_page_keeps_others_changes_and_never_overwrites_them(fifth):
    save = edit_page(fifth, fifth.player, fifth.cadoc)
    fifth.set_scores(fifth.cadoc, {"Sword": 15})
    assert "Sword is now 15" in words(save({"score:Sword": 11}))
    save({"score:Sword": 10, "score:Lance": 12})
    assert (score(fifth.cadoc, "Sword"), score(fifth.cadoc, "Lance")) == (15, 12)


@pytest.mark.parametrize("typed", ["abc", "-1", "100", "", "1\0"])
def test_one_bad_score_saves_nothing_and_loses_nothing(fifth, typed):
    save = edit_page(fifth, fifth.player, fifth.cadoc)
    response = save({"score:Sword": typed, "score:Lance": 77})
    assert "Mend Sword" in words(response)
    assert ('value="77"' in response.text, score(fifth.cadoc, "Lance")) == (True, 10)


def test_a_player_enters_glory_chips_and_checks_only_while_moving_in(gurps):
    edit_page(gurps, gurps.player, gurps.cadoc)({"glory": 3400, "chips": 2, "check:Sword": 2})
    assert marks(gurps.cadoc) == {"Sword": Mark.CROSS}
    gurps.pass_winter()
    assert (now(gurps.cadoc).glory, now(gurps.cadoc).chips) == (3414, 2)
    with pytest.raises(PermissionDenied):
        edit_character(gurps.player, gurps.cadoc, details={"chips": (2, 9)})


def test_only_a_gm_hands_a_knight_over(gurps):
    handover = {"seat_id": (gurps.player.seat.pk, gurps.other.seat.pk)}
    with pytest.raises(PermissionDenied):
        edit_character(gurps.player, gurps.cadoc, details=handover)
    edit_character(gurps.gm, gurps.cadoc, details=handover)
    assert now(gurps.cadoc).seat == gurps.other.seat
