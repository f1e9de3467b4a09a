import json

import pytest

from campaign import limits
from rulebook.refusal import Refusal
from tests.importers.sheets import BLOCK, gcs, read, read_all
from tests.server import run

PEOPLE = 'Name,Glory,SIZ,Lazy,Hate (Picts),Sword\n"Kay, Jr","1,250",14,6,12,15\nBors,,12,,,9\n'


@pytest.mark.parametrize(
    "text",
    [
        PEOPLE,
        "Stat;Kay, Jr;Bors\nGlory;1250;\nSIZ;14;12\nLazy;6;\nHate (Picts);12;\nSword;15;9",
        f"\ufeffOur knights,,,,,\n,,,,,\n{PEOPLE}\n,,,,,\nTotal,1250,26,6,12,24".replace(
            "\n", "\r\n"
        ),
        "sep=;\nSword;SIZ;Name;Lazy;Glory;Hate (Picts)\n15,0;14;Kay, Jr;6;1.250;12\n9;12;Bors",
        "\tGlory\tSIZ\tLazy\tHate Picts\tSword\nKay, Jr\t1250\t14\t6\t12\t15\nBors\t\t12\t\t\t9",
    ],
)
def test_one_person_a_row_or_a_column(text):
    kay, bors = read_all(text)
    assert (kay["name"], kay["glory"], kay["skills"]) == ("Kay, Jr", 1250, {"Sword": 15})
    assert (kay["traits"], kay["passions"]) == ({"Energetic": 14, "Lazy": 6}, {"Hate (Picts)": 12})
    assert (bors["glory"], bors["attributes"]) == (None, {"SIZ": 12})
    assert bors["traits"] == bors["passions"] == {}


@pytest.mark.parametrize(
    "text",
    [
        'Name,Kay\nGlory,"1,250"\nSIZ,14\nSword,15\nBow,',
        '"Name";"Kay"\n"Glory";"1250"\n\n"SIZ";"14"\n"Sword";"15"\n"Bow";""',
        "Kay\n\nStat,Value\nGlory,1250\nSIZ,14\nSword,15\nBow,",
        "Score;Type;Stat\nKay;;Name\n1250;;Glory\n14;Attribute;SIZ\n15;Skill;Sword\n;Skill;Bow",
        "Knight,Stat,Base,Value\nKay,Glory,0,1250\nKay,SIZ,9,14\n,Sword,10,15\nKay,Bow,0,",
    ],
)
def test_one_stat_a_row(text):
    kay = read(text)
    assert (kay["name"], kay["glory"], kay["attributes"]) == ("Kay", 1250, {"SIZ": 14})
    assert (kay["skills"], kay["unread"]) == ({"Sword": 15}, ["Bow"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    text = BLOCK.replace("Ysolt", "Æðelflæd")
    assert read(text.encode(encoding)) == read(text)


@pytest.mark.parametrize("version", [2, 4, 5])
def test_gcs_gives_its_computed_values(version):
    sheet = read(gcs(version))
    assert (sheet["name"], sheet["glory"]) == ("Gaheris", None)
    assert sheet["attributes"] == {"ST": 14, "DX": 12, "IQ": 9, "HT": 11}
    assert sheet["skills"] == {"Riding (Horse)": 13, "Broadsword": 15, "Stealth": 10}
    assert (sheet["traits"], sheet["notes"]) == ({}, ["Honest 2"])


def test_wrappings_from_a_chat_or_a_terminal_are_ignored():
    assert read(f"```json\n{gcs()}\n```\n") == read(gcs())
    assert read("\x1b[1mHate\uff08Picts\uff09 9\x1b[0m")["passions"] == {"Hate (Picts)": 9}


def test_gcs_may_lack_a_name_or_a_level():
    sheet = read(gcs(profile={}, skills=[{"name": "Bow"}]))
    assert (sheet["name"], sheet["skills"], sheet["unread"]) == (None, {}, ["Bow"])


REFUSED = {
    "empty": b" \n",
    "doesn't look like": b"Eggs 12\nFlour 2\n",
    "isn't text": b"PK\x03\x04\x00\x00" + bytes(range(256)),
    "version 1.*re-save": gcs(1),
    "XML.*re-save": "<?xml version='1.0'?><character/>",
    "version 6": gcs(6),
    "no computed attributes": gcs(attributes=[{"attr_id": "st", "adj": 2}]),
    "not a character": '{"version": 5, "rows": []}',
    "EOF while parsing": gcs()[:90],
    "skills.0": gcs(skills=[3]),
    "too deeply": '{"a":' * 50_000,
    "MB: too large": b" " * (limits.SHEET_BYTES + 1),
    "characters: too large": "Sword 15\n" * limits.SHEET_TEXT,
    "lines: too large": "Bow 1\n" * (limits.SHEET_LINES + 1),
    "too many rows": gcs(skills=[{}] * limits.SHEET_JSON_OBJECTS),
    "Line 2 has more cells": "Name,Glory,SIZ\nKay,1,250,14",
    "more than 100 people": "Name,SIZ\n" + "Kay,14\n" * 101,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause])


def test_the_command_prints_or_refuses_and_stores_nothing(tmp_path):
    data, file = tmp_path / "data", tmp_path / "sheet.txt"
    file.write_text(BLOCK, "utf-8")
    assert json.loads(run(data, "read-sheet", str(file)).stdout) == read(BLOCK)
    file.write_text(gcs(1))
    refused = run(data, "read-sheet", str(file))
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "re-save" in refused.stderr
    assert not data.exists()
