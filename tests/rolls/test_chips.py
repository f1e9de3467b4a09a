import pytest
from django.core.exceptions import PermissionDenied

from campaign.journal.threads import line_of
from campaign.operations.campaigns import change_settings
from campaign.operations.entries import undo
from characters.operations.awards import award
from rolls.operations.adventures import close_adventure
from rolls.operations.chips import spend_chips
from rolls.operations.results import award_glory_from
from rolls.threads import Roll
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, now, words
from winter.operations import open_winter

CRITICAL, SUCCESS, FAILURE, FUMBLE = (1, 1, 1), (3, 3, 3), (5, 5, 5), (6, 6, 6)


def buy(table, entry, outcome="success", passion="Honor"):
    return spend_chips(table.player, entry, Outcome(outcome), passion)


def test_the_stat_keeps_its_first_check_and_the_passion_gets_the_final_one(gurps):
    buy(gurps, gurps.roll(gurps.cadoc, "Sword", *FUMBLE), "success", "Love (Family)")
    assert marks(gurps.cadoc) == {"Sword": Mark.STAR, "Love (Family)": Mark.SLASH}
    assert now(gurps.cadoc).chips == 2


@pytest.mark.parametrize(
    ("faces", "outcome", "price", "margin"),
    [
        (FUMBLE, "critical", 5, 9),
        (FUMBLE, "failure", 2, -6),
        (FAILURE, "success", 1, 2),
        (SUCCESS, "failure", 1, -1),
        (CRITICAL, "fumble", 5, -6),
    ],
)
def test_the_price_offered_is_deducted_and_logged(gurps, faces, outcome, price, margin):
    entry, page = gurps.roll(gurps.cadoc, "DX", *faces), browser_of(gurps.player, htmx=True)
    assert f"{outcome.title()} for {price} chip" in words(page.get(entry.get_absolute_url()))
    page.post(gurps.url("spend", entry.number), {"outcome": outcome, "passion": "Honor"})
    spent = gurps.latest().fact
    assert (spent.chips, spent.rank, now(gurps.cadoc).chips) == (price, margin, 5 - price)


def test_on_the_d20_a_bought_success_is_half_the_level(fifth):
    change_settings(fifth.gm, "Salisbury", {"chips": True})
    award(fifth.gm, [fifth.cadoc], "chips", 1)
    assert buy(fifth, fifth.roll(fifth.cadoc, "Sword", 18, modifier=5)).fact.rank == 7


def test_a_failed_trait_waits_for_a_player_who_has_chips(fifth):
    change_settings(fifth.gm, "Salisbury", {"chips": True})
    award(fifth.gm, [fifth.cadoc], "chips", 1)
    entry = fifth.roll(fifth.cadoc, "Valorous", 19)
    assert Roll(line_of(entry)).sequel == "opposite"
    buy(fifth, entry)
    roll = Roll(line_of(entry))
    assert (roll.sequel, roll.conduct) == (None, "Acts on Valorous.")


def test_too_few_chips_buy_nothing(gurps):
    award(gurps.gm, [gurps.cadoc], "chips", -3)
    entry = gurps.roll(gurps.cadoc, "DX", *FUMBLE)
    with pytest.raises(Refusal, match="costs 3 chips, and Sir Cadoc has 2"):
        buy(gurps, entry)
    assert (now(gurps.cadoc).chips, list(marks(gurps.cadoc))) == (2, ["DX"])


def test_a_roll_is_moved_once_unless_the_spend_is_undone(gurps):
    entry = gurps.roll(gurps.cadoc, "DX", *FAILURE)
    spend = buy(gurps, entry)
    with pytest.raises(Refusal, match="already moved"):
        buy(gurps, entry, "critical")
    undo(gurps.gm, spend)
    buy(gurps, entry, "critical", "Homage")
    assert now(gurps.cadoc).chips == 2
    assert marks(gurps.cadoc) == {"DX": Mark.SLASH, "Homage": Mark.CROSS}


def test_chips_go_through_a_passion_to_another_outcome_of_ones_own_roll(gurps):
    entry = gurps.roll(gurps.cadoc, "DX", *FAILURE)
    with pytest.raises(Refusal, match="Valorous isn't one"):
        buy(gurps, entry, passion="Valorous")
    with pytest.raises(Refusal, match="already a failure"):
        buy(gurps, entry, "failure")
    with pytest.raises(PermissionDenied):
        spend_chips(gurps.other, entry, Outcome.SUCCESS, "Honor")


@pytest.mark.parametrize("kind", ["practice", "secret"])
def test_chips_move_only_rolls_made_openly_and_in_earnest(gurps, kind):
    with pytest.raises(Refusal, match="don't move"):
        buy(gurps, gurps.roll(gurps.cadoc, "DX", *FAILURE, **{kind: True}))


def test_a_campaign_without_chips_has_no_spends(fifth):
    with pytest.raises(Refusal, match="doesn't use chips"):
        buy(fifth, fifth.roll(fifth.cadoc, "Sword", 15))


def test_a_roll_stands_once_it_has_paid_or_its_adventure_or_year_is_over(gurps):
    loose, paid = (gurps.roll(gurps.cadoc, "DX", *FAILURE) for _ in range(2))
    award_glory_from(gurps.gm, paid, 10)
    adventure = gurps.adventure()
    ridden = gurps.roll(gurps.cadoc, "DX", *FAILURE)
    close_adventure(gurps.gm, adventure, {})
    for entry, reason in [(paid, "consequences"), (ridden, "is closed")]:
        with pytest.raises(Refusal, match=reason):
            buy(gurps, entry)
    open_winter(gurps.gm, 485)
    with pytest.raises(Refusal, match="Winter has come"):
        buy(gurps, loose)
