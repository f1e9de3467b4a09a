"""The docs say what the product does."""

import re
from pathlib import Path

import pytest

from campaign import limits
from rulebook import dice

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
STATED = {
    "A name or title": limits.NAME,
    "A stat's name": limits.STAT_NAME,
    "A note, a reason or stakes": limits.NOTE,
    "A page of notes": limits.NOTES,
    "A year": limits.YEAR,
    "An age": limits.AGE,
    "A score": limits.SCORE,
    "A modifier, either way": limits.MODIFIER,
    "Glory": limits.GLORY,
    "Chips": limits.CHIPS,
    "A sum of money, in pounds": limits.POUNDS,
    "Stats on one sheet": limits.STATS,
    "One person's items, horses or manors": limits.HOLDINGS,
    "NPCs made at once": limits.COPIES,
    "Loose dice": dice.MOST_DICE,
    "Sides on a die": dice.MOST_SIDES,
    "Added to loose dice": dice.LARGEST_BONUS,
    "The life of an invitation or sign-in link": limits.INVITATION_DAYS,
    "A form": limits.FORM_BYTES,
    "A picture": limits.PICTURE_BYTES,
    "A picture, in pixels": limits.PICTURE_PIXELS,
    "A sheet's file": limits.SHEET_BYTES,
    "A sheet's text": limits.SHEET_TEXT,
    "A sheet's lines": limits.SHEET_LINES,
    "People in one CSV file": limits.SHEET_PEOPLE,
    "An archive, from a browser": limits.ARCHIVE_BYTES,
}


def test_the_stated_limits_are_the_real_ones():
    rows = re.findall(r"^\| (.+) \| ([\d,]+)", (ROOT / "docs/limits.md").read_text(), re.MULTILINE)
    assert {what: int(most.replace(",", "")) for what, most in rows} == STATED


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
