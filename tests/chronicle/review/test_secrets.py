"""Whatever a player can ask for reads the same before and after the GM acts in secret."""

import re

import pytest

from rolls.operations.results import note, reveal
from rolls.operations.rolling import throw_dice
from rulebook.dice import Dice
from tests.cast import words
from tests.chronicle.review.reading import FUMBLE, SUCCESS, found, numbers, read

MARKED = "Zzyzx"


def keep_secrets(table):
    roll = table.roll(table.cadoc, "Sword", *FUMBLE, secret=True)
    note(table.gm, roll, "Complication", f"{MARKED} is watching")
    table.roll(table.npc(f"Sir {MARKED}"), "Sword", *FUMBLE, secret=True)
    throw_dice(table.gm, Dice(2), MARKED, secret=True)
    return roll


def everything(table, adventure, reader):
    filters = [{}, {"outcome": "fumble"}, {"words": "zzy"}, {"kind": "note"}, {"stat": "Sword"}]
    pages = [
        *(
            read(table, name, by=reader, **wanted)
            for name in ("log", "log_csv", "log_json")
            for wanted in filters
        ),
        *(read(table, "luck", by=reader, **at) for at in ({}, {"adventure": adventure.pk})),
        *(read(table, name, adventure.pk, by=reader) for name in ("recap", "recap_markdown")),
    ]
    bodies = (page.getvalue().decode() for page in pages)
    return [re.sub(r"(?s)^.*<main|</main>.*$", "", body) for body in bodies]


@pytest.mark.parametrize("who", ["player", "spectator"])
def test_a_secret_changes_no_search_statistic_or_export(table, who):
    adventure, reader = table.adventure(), getattr(table, who)
    table.roll(table.cadoc, "Sword", *SUCCESS)
    before = everything(table, adventure, reader)
    keep_secrets(table)
    assert MARKED in "".join(everything(table, adventure, table.gm))
    assert everything(table, adventure, reader) == before


def test_a_gm_finds_secrets_but_the_recap_is_safe_to_read_out(table):
    adventure = table.adventure()
    roll = keep_secrets(table)
    assert found(table, by=table.gm, words=MARKED, kind="note") == numbers(roll)
    assert "2 rolls" in words(read(table, "luck", by=table.gm))
    assert MARKED not in read(table, "recap_markdown", adventure.pk, by=table.gm).text


def test_a_revealed_roll_is_found_without_the_gms_note_and_counted_once(table):
    told = reveal(table.gm, keep_secrets(table))
    assert found(table, outcome="fumble") == numbers(told)
    assert found(table, words=MARKED) == []
    assert "2 rolls" in words(read(table, "luck", by=table.gm))
    assert "No dice have fallen" in words(read(table, "luck"))


def test_a_hidden_npc_is_no_different_from_nobody(table):
    npc = table.npc(f"Sir {MARKED}")
    hidden, nobody = (read(table, "log", knight=pk) for pk in (npc.pk, npc.pk + 1))
    assert (hidden.status_code, words(hidden)) == (nobody.status_code, words(nobody))
    assert MARKED in words(read(table, "log", by=table.gm, knight=npc.pk))
