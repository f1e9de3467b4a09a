"""What every change to a sheet shares."""

from typing import Any

from campaign.journal import Act
from campaign.models import Entry
from characters.facts import Edited
from characters.models import Character
from rulebook.money import in_pounds
from rulebook.words import figure

_LABELS = {"seat_id": "Player", "rank": "Class", "birth_year": "Born", "in_use": "In use"}
_YEARS = ("birth_year", "died", "year", "ended")


def change_in_words(field: str, old: Any, new: Any) -> str:
    return f"{_label(field)} {_shown(field, old)} → {_shown(field, new)}"


def log_edit(act: Act, character: Character, *changes: str, secret: bool = False) -> Entry:
    fact = Edited(who=character.name, changes=changes)
    return act.log(fact, about=character.pk, secret=secret or character.is_private)


def _label(field: str) -> str:
    return _LABELS.get(field, field[:1].upper() + field[1:])


def _shown(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and field not in _YEARS:
        return in_pounds(value) if field == "income" else figure(value)
    return "none" if value in (None, "") else str(value)
