import pytest

from campaign.operations.entries import undo
from campaign.operations.house_rules import change_house_rule
from campaign.operations.seats import choose_style
from characters.operations.awards import award
from characters.operations.people import edit_character, make_character
from rolls.operations.adventures import close_adventure, reopen_adventure
from rolls.operations.calls import answer_call, request_rolls
from rolls.operations.chips import spend_chips
from rolls.queries import open_summonses
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, now, score
from tests.rolls.fighting import Fray
from tests.winter.snow import ahead, pick, settle
from winter.forecasts import fingerprint, forecasts
from winter.operations import close_winter, open_winter, put_off_winter, reopen_winter
from winter.operations.marking import enter_checks
from winter.operations.whole import finish_everyone


def test_marks_become_glory_levels_give_chips_and_reopening_takes_it_all_back(gurps):
    knight = gurps.cadoc
    gurps.set_scores(knight, {"Sword": 14, "Courtesy": 11})
    for stat, face in [("Sword", 1), ("Courtesy", 3), ("Valorous", 6)]:
        entry = gurps.roll(knight, stat, face, face, face)
    award(gurps.gm, [knight], "glory", 2931)

    def state():
        row, year = now(knight), gurps.campaign.year
        return year, row.age_in(year), row.glory, row.chips, score(row, "Cowardly"), len(marks(row))

    gurps.pass_winter()
    assert state() == (486, 22, 4000, 5 + 2 + 2 + 3, 6, 0)
    with pytest.raises(Refusal, match="The year is 486"):
        close_winter(gurps.gm, 485)
    with pytest.raises(Refusal, match="winter of 485 has settled that"):
        undo(gurps.gm, entry)
    reopen_winter(gurps.gm, 485)
    assert state() == (485, 21, 3931, 5, 5, 3)
    close_winter(gurps.gm, 485)
    gurps.pass_winter()
    gurps.pass_winter()
    assert state() == (488, 24, 4000, 12, 6, 0)


def test_experience_must_beat_the_score_in_either_style_and_keeps_its_dice(fifth):
    choose_style(fifth.player, fifth.player.seat, "roll-high")
    for stat in ("Just", "Arbitrary", "Sword"):
        fifth.roll(fifth.cadoc, stat, 20)
    fifth.dice.load(11, 10, 10)
    finish_everyone(fifth.gm)
    put_off_winter(fifth.gm, 485)
    fifth.dice.load(20, 20, 20)
    fifth.pass_winter()
    assert [score(fifth.cadoc, name) for name in ("Just", "Arbitrary", "Sword")] == [11, 9, 10]


def test_each_winter_starts_with_no_dice_choices_or_overrides_of_the_last(fifth):
    for year in (485, 486, 487):
        open_winter(fifth.gm, year)
        winter = ahead(fifth, fifth.cadoc)
        assert (winter.dice, winter.choices, winter.rulings) == ({}, {}, {})
        assert (winter.house.marks, winter.is_ready) == ({}, False)
        enter_checks(fifth.gm, year, {fifth.cadoc: {"Sword": Mark.SLASH}})
        pick(fifth, fifth.player, fifth.cadoc, "Marriage/suit", "Court, and wait")
        settle(fifth, fifth.cadoc, {"Marriage/courtesy": 1})
        assert ahead(fifth, fifth.cadoc).course.carried.years_waited == year - 484
        close_winter(fifth.gm, year)


def test_a_check_earned_in_winter_belongs_to_the_next_year(gurps):
    open_winter(gurps.gm, 485)
    gurps.roll(gurps.cadoc, "DX", 3, 3, 3)
    gurps.pass_winter()
    assert (now(gurps.cadoc).glory, marks(gurps.cadoc)) == (1000, {"DX": Mark.SLASH})


def test_a_retired_knights_marks_wait_for_their_return(gurps):
    gurps.roll(gurps.cadoc, "DX", 3, 3, 3)
    edit_character(gurps.gm, gurps.cadoc, details={"retired": (False, True)})
    gurps.pass_winter()
    assert now(gurps.cadoc).glory == 1000
    edit_character(gurps.gm, gurps.cadoc, details={"retired": (True, False)})
    gurps.pass_winter()
    assert now(gurps.cadoc).glory == 1012


def test_winter_is_put_off_only_once_next_years_play_is_undone(gurps):
    open_winter(gurps.gm, 485)
    joined = make_character(gurps.gm, "Sir Late")
    gurps.adventure()
    for entry in (gurps.latest(), joined):
        with pytest.raises(Refusal, match=f"First undo #{entry.number}"):
            put_off_winter(gurps.gm, 485)
        undo(gurps.gm, entry)
    put_off_winter(gurps.gm, 485)
    assert gurps.campaign.year_in_play == 485


def test_what_winter_paid_on_is_settled_even_if_it_came_while_winter_was_open(gurps):
    gurps.roll(gurps.cadoc, "Sword", 3, 3, 3)
    open_winter(gurps.gm, 485)
    gurps.set_scores(gurps.cadoc, {"Sword": 18})
    late = [gurps.latest(), award(gurps.gm, [gurps.cadoc], "glory", 1000)]
    closing = gurps.pass_winter()
    assert now(gurps.cadoc).chips == 7
    for entry in late:
        with pytest.raises(Refusal, match=f"#{closing.number}"):
            undo(gurps.gm, entry)
    reopen_winter(gurps.gm, 485)
    for entry in late:
        undo(gurps.gm, entry)
    close_winter(gurps.gm, 485)
    assert (now(gurps.cadoc).glory, now(gurps.cadoc).chips) == (1007, 5)


def test_the_gm_closes_only_the_winter_that_they_were_shown(gurps):
    finish_everyone(gurps.gm)
    shown = fingerprint(forecasts(gurps.campaign))
    enter_checks(gurps.gm, 485, {gurps.cadoc: {"Sword": Mark.SLASH}})
    with pytest.raises(Refusal, match="Something has changed"):
        close_winter(gurps.gm, 485, shown)


def test_only_the_new_years_requests_outlast_winter(gurps):
    answer = answer_call(gurps.player, request_rolls(gurps.gm, [gurps.cadoc], ["DX"]), 0, "DX")
    open_winter(gurps.gm, 485)
    undo(gurps.gm, answer)
    new = request_rolls(gurps.gm, [gurps.cadoc], ["IQ"])
    gurps.pass_winter()
    assert [summons.line.entry for summons in open_summonses(gurps.id)] == [new]


def test_winter_does_not_open_over_a_fight(fifth):
    Fray(fifth)
    with pytest.raises(Refusal, match="First end the fight “The ford”"):
        open_winter(fifth.gm, 485)


def test_the_board_says_what_was_saved_for_an_absent_player(gurps):
    award(gurps.gm, [gurps.cadoc], "glory", 1000)
    assert "3 skill points saved" in gurps.pass_winter().fact.reports[0].news
    assert "3 skill points saved" not in gurps.pass_winter().fact.reports[0].news


def test_refusals_call_the_phase_by_the_campaigns_name_for_it(gurps):
    change_house_rule(gurps.gm, "winter.name", "Spring")
    roll, adventure = gurps.roll(gurps.cadoc, "DX", 5, 5, 5), gurps.adventure()
    close_adventure(gurps.gm, adventure, {})
    open_winter(gurps.gm, 485)
    with pytest.raises(Refusal, match="Spring has come to 485, so"):
        spend_chips(gurps.player, roll, Outcome.SUCCESS, "Honor")
    with pytest.raises(Refusal, match=r"Spring has come to 485\. Reopen"):
        reopen_adventure(gurps.gm, adventure)
    gurps.pass_winter()
    with pytest.raises(Refusal, match=r"The spring of 485 .* reopen the spring"):
        undo(gurps.gm, roll)


def test_a_player_at_next_winters_pages_is_led_back_to_the_one_reopened(fifth):
    fifth.pass_winter()
    reopen_winter(fifth.gm, 485)
    player, knight = browser_of(fifth.player), fifth.cadoc.pk
    assert player.get(fifth.url("winter", 486)).url == fifth.url("winter", 485)
    own = player.get(fifth.url("own_winter", 486, knight))
    assert own.url == fifth.url("own_winter", 485, knight)
    assert player.get(fifth.url("winter", 487)).status_code == 404
