import pytest
from django.core.exceptions import PermissionDenied

from campaign.journal import NothingToDo
from campaign.operations.entries import undo
from campaign.operations.house_rules import change_house_rule
from characters.operations.people import edit_character
from characters.operations.stats import rename_stat
from rolls.operations.chips import spend_chips
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from tests.cast import browser_of, marks, now, score, words
from tests.winter.snow import TRAINING, ahead, child_of, pick, rule, settle, wife_of
from winter.models import WinterDie
from winter.operations import close_winter, open_winter, reopen_winter
from winter.operations.playing import choose, finish_winters, ride_solo, roll_winter, set_ready


@pytest.fixture
def snowed(fifth):
    fifth.roll(fifth.cadoc, "Sword", 10)
    open_winter(fifth.gm, 485)
    return fifth


def test_one_action_rolls_up_to_the_choice_and_logs_every_die(snowed):
    snowed.dice.load(11, 7, 8)
    entry = roll_winter(snowed.player, snowed.cadoc, 485)
    assert entry.fact.headline() == "Sir Cadoc’s winter dice: Sword 11, Charger 7, Rouncy 8"
    assert ahead(snowed, snowed.cadoc).question.key == TRAINING
    assert score(snowed.cadoc, "Sword") == 10


def test_a_step_can_be_rolled_alone_and_a_stale_tap_rolls_nothing(snowed):
    roll_winter(snowed.player, snowed.cadoc, 485, "Checks/")
    with pytest.raises(NothingToDo):
        roll_winter(snowed.player, snowed.cadoc, 485, "Checks/")
    assert ahead(snowed, snowed.cadoc).step == "Stable"


def test_real_dice_are_typed_in_one_roll_at_a_time(snowed):
    page, url = (
        browser_of(snowed.player, htmx=True),
        snowed.url("roll_winter", 485, snowed.cadoc.pk),
    )
    assert "What your 1d20 showed" in words(page.post(url, {"own_dice": "on"}))
    assert "A d20 shows 1 to 20, not 21" in words(page.post(url, {"faces": "21"}))
    assert "Sword 10: +1 1d20: 17" in words(page.post(url, {"faces": "17"}))
    assert snowed.latest().fact.headline().endswith("Sword 17 (own dice)")


def test_renaming_a_stat_or_a_child_rolls_nothing_again(snowed):
    child = child_of(snowed, snowed.cadoc)
    roll_winter(snowed.player, snowed.cadoc, 485)
    pick(snowed, snowed.player, snowed.cadoc, TRAINING, "Sword")
    rename_stat(snowed.gm, snowed.cadoc.stats.get(name="Sword"), "Blade")
    edit_character(snowed.gm, child, details={"name": ("Nest", "Olwen")})
    assert ahead(snowed, snowed.cadoc).step is None


def test_a_choice_can_be_changed_until_closing_and_must_be_legal(snowed):
    roll_winter(snowed.player, snowed.cadoc, 485)
    with pytest.raises(Refusal, match="yet to finish: Training"):
        set_ready(snowed.player, snowed.cadoc, 485)
    with pytest.raises(Refusal, match="isn't one of the choices"):
        choose(snowed.player, snowed.cadoc, 485, TRAINING, "Sword+5")
    pick(snowed, snowed.player, snowed.cadoc, TRAINING, "Lance")
    set_ready(snowed.player, snowed.cadoc, 485)
    pick(snowed, snowed.player, snowed.cadoc, TRAINING, "Honor 15 → 16")
    with pytest.raises(Refusal, match=r"Still to finish: Dame Elen \(Stable\)"):
        close_winter(snowed.gm, 485)
    snowed.pass_winter()
    assert (score(snowed.cadoc, "Lance"), score(snowed.cadoc, "Honor")) == (10, 16)
    with pytest.raises(Refusal, match="The year is 486"):
        choose(snowed.player, snowed.cadoc, 485, TRAINING, "none")


def test_only_its_player_or_a_gm_plays_a_winter(snowed):
    with pytest.raises(PermissionDenied):
        roll_winter(snowed.other, snowed.cadoc, 485)
    page = words(browser_of(snowed.other).get(snowed.url("own_winter", 485, snowed.cadoc.pk)))
    assert "Roll all" not in page


def test_an_override_is_logged_keeps_the_die_and_can_be_taken_back(snowed):
    snowed.dice.load(3)
    roll_winter(snowed.player, snowed.cadoc, 485)
    key = next(iter(ahead(snowed, snowed.cadoc).course.levers))
    page, url = browser_of(snowed.gm, htmx=True), snowed.url("winter_ruling", 485, snowed.cadoc.pk)
    assert page.post(url, {"lever": key, "value": 20}).status_code == 422
    assert "1d20: 3; the GM makes it 20 (Cocked)" in words(
        page.post(url, {"lever": key, "value": 20, "reason": "Cocked"})
    )
    assert "Sword 3 becomes 20 (Cocked)" in snowed.latest().fact.headline()
    rule(snowed, snowed.cadoc, key, None)
    assert ahead(snowed, snowed.cadoc).course.sheet.score("Sword") == 10


def test_finishing_never_kills_a_knight_and_only_the_gm_can(fifth):
    fifth.set_scores(fifth.cadoc, {"SIZ": 1})
    edit_character(fifth.gm, fifth.cadoc, details={"age": (21, 70)})
    open_winter(fifth.gm, 485)
    fifth.dice.load(2, 3, 1)
    finish_winters(fifth.gm, 485)
    key = ahead(fifth, fifth.cadoc).question.key
    assert "Sir Cadoc dies" in words(browser_of(fifth.gm).get(fifth.url("winter", 485)))
    with pytest.raises(PermissionDenied):
        choose(fifth.player, fifth.cadoc, 485, key, "spared")
    choose(fifth.gm, fifth.cadoc, 485, key, "dies")
    close_winter(fifth.gm, 485)
    assert [report.who for report in fifth.pass_winter().fact.reports] == ["Dame Elen"]
    assert (now(fifth.cadoc).died, now(fifth.cadoc).age_in(487)) == (485, 70)
    assert not WinterDie.objects.filter(character=fifth.cadoc, year=486).exists()


def test_the_solo_is_one_roll_that_chips_can_move_and_counts_this_year(gurps):
    open_winter(gurps.gm, 485)
    gurps.dice.load(5, 5, 5)
    solo = ride_solo(gurps.player, gurps.cadoc, 485, "DX")
    spend_chips(gurps.player, solo, Outcome.SUCCESS, "Honor")
    with pytest.raises(Refusal, match="no solo left"):
        ride_solo(gurps.player, gurps.cadoc, 485, "IQ")
    closing = gurps.pass_winter()
    assert (now(gurps.cadoc).glory, marks(gurps.cadoc)) == (1000 + 12 + 15, {})
    report = words(browser_of(gurps.player).get(gurps.url("own_winter", 485, gurps.cadoc.pk)))
    assert "Rode out alone: a success at DX 12" in report
    assert "15, over 12; then 1 chip through Honor" in report
    with pytest.raises(Refusal, match=f"#{closing.number}"):
        undo(gurps.gm, solo)


def test_chips_no_longer_move_a_solo_once_its_winter_has_closed(gurps):
    open_winter(gurps.gm, 485)
    gurps.dice.load(5, 5, 5)
    solo = ride_solo(gurps.player, gurps.cadoc, 485, "DX")
    gurps.pass_winter()
    with pytest.raises(Refusal, match="485"):
        spend_chips(gurps.player, solo, Outcome.SUCCESS, "Honor")


def test_paper_marks_go_in_together_or_not_at_all(gurps):
    open_winter(gurps.gm, 485)
    page, url = browser_of(gurps.gm, htmx=True), gurps.url("paper_checks", 485)
    typed = {f"knight_{gurps.cadoc.pk}": "sword x, Axe, valor*", f"knight_{gurps.elen.pk}": "Gre"}
    refused = page.post(url, typed)
    assert "“Gre” could be Great Spear or Great Axe" in words(refused)
    assert ("sword x" in refused.text, marks(gurps.cadoc)) == (True, {})
    page.post(url, typed | {f"knight_{gurps.elen.pk}": "honor"})
    assert marks(gurps.cadoc) == {"Sword": Mark.CROSS, "Axe": Mark.SLASH, "Valorous": Mark.STAR}
    gurps.pass_winter()
    assert (now(gurps.cadoc).glory, now(gurps.elen).glory) == (1000 + 14 + 8 + 30, 1015)


def test_house_rules_skip_steps_and_rename_the_phase_but_leave_past_reports(fifth):
    fifth.pass_winter()
    page, report = browser_of(fifth.player), fifth.url("own_winter", 485, fifth.cadoc.pk)
    for key, value in {"name": "Spring", "played.Stable": False, "played.Training": False}.items():
        change_house_rule(fifth.gm, f"winter.{key}", value)
    open_winter(fifth.gm, 486)
    assert "Spring is open" in words(page.get(fifth.cadoc.get_absolute_url()))
    assert close_winter(fifth.gm, 486).fact.headline() == "Spring ends, and 487 begins"
    assert "This year’s training" in words(page.get(report))


def test_a_knight_can_skip_the_winter_of_their_first_year(gurps):
    change_house_rule(gurps.gm, "winter.skips_first_year", True)
    gurps.roll(gurps.cadoc, "DX", 3, 3, 3)
    assert gurps.pass_winter().fact.reports == ()
    gurps.pass_winter()
    assert now(gurps.cadoc).glory == 1012


def test_reopening_keeps_the_solo_and_pays_for_it_once(gurps):
    open_winter(gurps.gm, 485)
    gurps.dice.load(3, 3, 3)
    ride_solo(gurps.player, gurps.cadoc, 485, "DX")
    gurps.pass_winter()
    reopen_winter(gurps.gm, 485)
    assert (now(gurps.cadoc).glory, ahead(gurps, gurps.cadoc).may_go_solo) == (1000, False)
    gurps.pass_winter()
    assert now(gurps.cadoc).glory == 1012


def test_finishing_one_knight_leaves_the_live_board_to_redraw_itself(snowed):
    url = snowed.url("finish_winter", 485, snowed.cadoc.pk)
    assert browser_of(snowed.gm, htmx=True).post(url).content == b""
    assert (ahead(snowed, snowed.cadoc).is_ready, ahead(snowed, snowed.elen).is_ready) == (
        True,
        False,
    )
    assert browser_of(snowed.gm).post(url).url == snowed.url("winter", 485)


def test_a_newborn_is_named_on_the_page_and_too_long_a_name_is_kept_to_be_mended(fifth):
    wife_of(fifth, fifth.cadoc)
    open_winter(fifth.gm, 485)
    settle(fifth, fifth.cadoc, {"Childbirth/birth": 14})
    page, url = browser_of(fifth.player, htmx=True), fifth.url("winter_choice", 485, fifth.cadoc.pk)
    asked = {"question": "Childbirth/name/CHILD"}
    refused = page.post(url, asked | {"words": "Olwen" * 17})
    assert "Keep that to 80 characters" in words(refused)
    assert f'value="{"Olwen" * 17}"' in refused.text
    assert "Olwen is born" in words(page.post(url, asked | {"words": " Olwen "}))
    assert 'value="Olwen"' in page.get(url, asked).text
