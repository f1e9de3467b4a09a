"""The docs say what the product does."""

import re
from pathlib import Path

import pytest

from campaign import limits
from chronicle.review.forms import MOST_WORDS
from rolls.forms.fights import MOST_WEEKS
from rolls.operations.fights import MOST_FIGHTERS
from rulebook import dice
from rulebook.house_rules.names import MOST_LISTED
from rulebook.house_rules.sorts import MOST_ROWS
from rulebook.start import MOST_STATS

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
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
    "The life of an invitation, sign-in or reset link": limits.INVITATION_DAYS,
    "A form": limits.FORM_BYTES,
    "A picture": limits.PICTURE_BYTES,
    "A picture, in pixels": limits.PICTURE_PIXELS,
    "A sheet's file": limits.SHEET_BYTES,
    "A sheet's text": limits.SHEET_TEXT,
    "A sheet's lines": limits.SHEET_LINES,
    "People in one CSV file": limits.SHEET_PEOPLE,
    "An archive, from a browser": limits.ARCHIVE_BYTES,
    "An archive, unpacked": limits.ARCHIVE_UNPACKED_BYTES,
    "An archive unpacked, in times its own size": limits.ARCHIVE_PACKING,
    "Rows in an archive": limits.ARCHIVE_ROWS,
    "One row or picture in an archive": limits.ARCHIVE_ROW_BYTES,
    "Words in one search of the log": MOST_WORDS,
    "People in one fight": MOST_FIGHTERS,
    "Weeks of rest at once": MOST_WEEKS,
    "Rows in a house rule's table": MOST_ROWS,
    "Names in a house rule's list": MOST_LISTED,
    "Stats that house rules give a new knight": MOST_STATS,
    "Objects in a GCS file": limits.SHEET_JSON_OBJECTS,
    "Questions that one import may ask": limits.SHEET_QUESTIONS,
    "A whole request, unless it brings an archive": limits.REQUEST_BYTES,
    "Writes by one account in a minute": limits.WRITES_A_MINUTE,
    "The time for which an attempt counts": limits.ATTEMPT_MINUTES,
    "Wrong passwords from one known browser, or one session": limits.WRONG_PASSWORDS,
    "Wrong passwords for one name, from one address": limits.WRONG_PASSWORDS,
    f"The same, once that name has had {limits.WRONG_PASSWORDS_IN_ALL} from all addresses": (
        limits.WRONG_PASSWORDS_UNDER_SIEGE
    ),
    "Wrong passwords for all names, from one address": limits.WRONG_PASSWORDS_IN_ALL,
    "Links that don't work, from one address": limits.WRONG_LINKS,
    "Tries at signing up with one invitation, from one address": limits.SIGN_UPS,
    "The time to restore a deleted campaign": limits.DELETED_CAMPAIGN_DAYS,
}


def test_the_stated_limits_are_the_real_ones():
    rows = re.findall(r"^\| (.+) \| ([\d,]+)", (ROOT / "docs/limits.md").read_text(), re.MULTILINE)
    assert {what: int(most.replace(",", "")) for what, most in rows} == STATED


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
