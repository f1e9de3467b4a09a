"""The docs' examples work. Those for scripting, nginx and systemd are run beside their code."""

import json
import re
from pathlib import Path

import pytest

from rulebook.checks import Mark
from tests.importers.sheets import read, read_all
from winter.forms import PaperField

DOCS = Path(__file__).parents[2] / "docs"
JUST = {"traits": {"Just": 12, "Arbitrary": 8}}
READ_AS = {
    **{each: {"skills": {"Sword": 15}} for each in ("Sword 15", "Sword: 15", "Sword (15)")},
    "Sword 15 – a comment": {"skills": {"Sword": 15}},
    "Sword 20 (+1)": {"skills": {"Sword": 21}},
    "Just 12 / Arbitrary 8": JUST,
    "Just 12/8 Arbitrary": JUST,
    "Just/Arbitrary 12/8": JUST,
    "Suspicious (Saxons) +5": {"directed": {"Suspicious (Saxons)": 5}},
    "Hate (Picts) 13": {"passions": {"Hate (Picts)": 13}},
    "Hatred of Picts 13": {"passions": {"Hate (Picts)": 13}},
    "Glory: 2,340": {"glory": 2340},
    "Age 24": {"age": 24},
    "«Hawking» 9": {"skills": {"Hawking": 9}},
}


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.+?)^```", page(name), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("example", READ_AS)
def test_each_way_to_write_a_score_is_read(example):
    assert f"`{example}`" in page("importing")
    assert read(f"Name: Sir Kay\nSIZ 14\n{example}").items() >= READ_AS[example].items()


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Name,Glory,SIZ,Sword", "Sir Kay,1200,14,15"),
        ("Stat,Sir Kay,Sir Bors", "SIZ,14,12\nSword,15,9"),
        ("Stat,Value", "SIZ,14\nSword,15"),
    ],
)
def test_each_layout_of_a_spreadsheet_is_read(header, rows):
    assert f"`{header}`" in page("importing")
    kay = read_all(f"{header}\n{rows}")[0]
    assert (kay["attributes"], kay["skills"]) == ({"SIZ": 14}, {"Sword": 15})


def test_marks_are_read_from_paper_as_shown(gurps):
    typed = "Sword X, court, Valorous *"
    assert f"`{typed}`" in page("winter")
    marks = PaperField(gurps.cadoc, gurps.campaign.rules.checks).clean(typed)
    assert marks == {"Sword": Mark.CROSS, "Courtesy": Mark.SLASH, "Valorous": Mark.STAR}


def test_a_sheet_is_printed_as_shown():
    (shown,) = blocks("importing", "json")
    sheet = "Sir Kay\nSIZ 14\nJust 12\nHate (Picts) 13\nSword 15\nBow 8\nBow 11"
    assert read(sheet) == json.loads(shown)


def test_a_script_changes_house_rules_as_shown():
    (script,) = (each for each in blocks("house-rules", "python") if "Rules.of" in each)
    exec(script, names := {})
    assert names["rules"].preset.glory.heroic_death == 2500
    assert names["unlettered"].preset.kit.weapons == ("Axe", "Spear")
