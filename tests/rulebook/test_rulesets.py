import pytest

from rulebook import Refusal
from rulebook.checks import Experience, Marks
from rulebook.presets import FIFTH, GURPS, PRESETS, SIXTH
from rulebook.rules import Rules
from tests.rulebook.table import CRITICAL, D20_STYLES, FAILURE, FUMBLE, SUCCESS


def test_each_preset_brings_its_dice_checks_and_chips():
    for preset, parts in {
        FIFTH: ("classic", Experience, False),
        SIXTH: ("classic", Experience, False),
        GURPS: ("3d6", Marks, True),
    }.items():
        rules = Rules.of(preset)
        assert (rules.style().name, type(rules.checks), rules.options.chips) == parts


def test_any_campaign_can_switch_its_checks():
    for preset in PRESETS.values():
        assert isinstance(Rules.of(preset, checks="marks").checks, Marks)
        assert isinstance(Rules.of(preset, checks="experience").checks, Experience)


def test_a_player_picks_a_style_and_the_campaign_sets_the_default():
    rules = Rules.of(FIFTH, style="roll-high")
    assert rules.style().name == "roll-high"
    assert rules.style("classic").name == "classic"


def test_the_d20_options_are_off_by_default_and_reach_both_styles():
    plain, changed = Rules.of(FIFTH), Rules.of(FIFTH, masters_fumble=True, always_hope=True)
    for name in D20_STYLES:
        assert plain.style(name).odds(25)[FUMBLE] == plain.style(name).odds(0)[CRITICAL] == 0
        assert changed.style(name).odds(25)[FUMBLE] == changed.style(name).odds(0)[CRITICAL] > 0


def test_a_preset_refuses_another_presets_dice():
    for preset, style in ((FIFTH, "3d6"), (GURPS, "classic")):
        with pytest.raises(Refusal, match=style):
            Rules.of(preset, style=style)


def test_an_unknown_option_is_an_error():
    with pytest.raises(TypeError, match="chps"):
        Rules.of(FIFTH, chps=True)


def test_only_marks_can_be_settled_as_each_adventure_closes():
    assert not Rules.of(GURPS).settles_each_adventure
    assert Rules.of(GURPS, settle_each_adventure=True).settles_each_adventure
    assert not Rules.of(FIFTH, settle_each_adventure=True).settles_each_adventure


def test_only_the_d20_presets_roll_opposite_traits_or_let_everyone_roll():
    for preset, expected in {FIFTH: True, SIXTH: True, GURPS: False}.items():
        assert preset.opposed_traits is preset.everyone_rolls is expected


def test_gurps_pendragon_has_its_own_words_for_the_outcomes():
    assert GURPS.wording == {
        CRITICAL: "excellent result",
        SUCCESS: "good result",
        FAILURE: "complication",
        FUMBLE: "disastrous result",
    }
