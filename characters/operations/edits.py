"""What every change to a sheet shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from campaign.journal import Act
from campaign.models import Entry
from characters.facts import Edited
from characters.models import Character
from characters.standing import Standing
from rulebook.money import in_pounds
from rulebook.sheet import Sheet
from rulebook.words import figure

Felling = Callable[[Act, Entry, Character], None]
"""What becomes of someone whom a change leaves unconscious. Fights are for the app above."""

_LABELS = {"seat_id": "Player", "rank": "Class", "birth_year": "Born", "in_use": "In use"}
_YEARS = ("birth_year", "died", "year", "ended")


def change_in_words(field: str, old: Any, new: Any) -> str:
    return f"{_label(field)} {_shown(field, old)} → {_shown(field, new)}"


def log_edit(act: Act, character: Character, *changes: str, secret: bool = False) -> Entry:
    fact = Edited(who=character.name, changes=changes)
    return act.log(fact, about=character.pk, secret=secret or character.is_private)


@contextmanager
def minding_wounds(
    act: Act, entry: Entry, character: Character, sheet: Sheet, fell: Felling | None
) -> Iterator[None]:
    """Around a change to this sheet, which may leave too few hit points for its wounds."""
    before = Standing(act.campaign.rules, character, sheet)
    at_risk = fell and before.wounds and not before.is_unconscious
    yield
    if fell and at_risk:
        fell(act, entry, character)


def _label(field: str) -> str:
    return _LABELS.get(field, field[:1].upper() + field[1:])


def _shown(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and field not in _YEARS:
        return in_pounds(value) if field == "income" else figure(value)
    return "none" if value in (None, "") else str(value)
