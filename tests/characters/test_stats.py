from contextlib import suppress

import pytest

from campaign.operations.entries import undo
from characters.operations.stats import add_stat, remove_stat, rename_stat
from rulebook.checks import Mark
from rulebook.refusal import Refusal
from rulebook.sheet import Kind
from tests.cast import browser_of, marks, score


def stat(table, name):
    return table.cadoc.stats.get(name=name, present=True)


def test_an_added_pair_totals_20_and_an_added_skill_follows_its_attribute(gurps):
    add_stat(gurps.player, gurps.cadoc, Kind.TRAIT, "Patient", 13, opposite="Hasty")
    add_stat(gurps.player, gurps.cadoc, Kind.SKILL, "Juggling", 11, base="DX")
    gurps.set_scores(gurps.cadoc, {"DX": 13})
    assert (score(gurps.cadoc, "Hasty"), score(gurps.cadoc, "Juggling")) == (7, 12)


@pytest.mark.parametrize("name", ["sword", "COWARDLY"])
def test_no_two_stats_share_a_name(gurps, name):
    with pytest.raises(Refusal, match="already has a stat"):
        add_stat(gurps.player, gurps.cadoc, Kind.SKILL, name, 5)


def test_a_renamed_stat_keeps_its_check(gurps):
    gurps.roll(gurps.cadoc, "Homage", 3, 3, 3)
    rename_stat(gurps.player, stat(gurps, "Homage"), "Homage (Roderick)")
    assert marks(gurps.cadoc) == {"Homage (Roderick)": Mark.SLASH}


def test_a_removed_stat_comes_back_only_if_its_name_is_free(gurps):
    removal = remove_stat(gurps.player, stat(gurps, "Sword"))
    added = add_stat(gurps.player, gurps.cadoc, Kind.COMBAT, "Sword", 3)
    with pytest.raises(Refusal, match="already has a stat"):
        undo(gurps.gm, removal)
    undo(gurps.gm, added)
    undo(gurps.gm, removal)
    assert score(gurps.cadoc, "Sword") == 7


def test_attributes_and_traits_that_others_bend_stay(gurps):
    add_stat(gurps.player, gurps.cadoc, Kind.DIRECTED, "Saxons", 5, base="Suspicious")
    for name, reason in [("DX", "need the attributes"), ("Trusting", "Remove Suspicious")]:
        with pytest.raises(Refusal, match=reason):
            remove_stat(gurps.player, stat(gurps, name))


def test_no_undo_leaves_a_directed_trait_without_its_trait(gurps):
    added = add_stat(gurps.player, gurps.cadoc, Kind.TRAIT, "Patient", 13, opposite="Hasty")
    add_stat(gurps.player, gurps.cadoc, Kind.DIRECTED, "Squires", 5, base="Hasty")
    with suppress(Refusal):
        undo(gurps.gm, added)
    assert browser_of(gurps.gm).get(gurps.url("table")).status_code == 200
