from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied

from campaign.access import Shown, require_gm
from campaign.edits import Edits, wanted
from campaign.journal import Act, operation
from campaign.models import Entry, Seat
from characters.family import household_of, verify_family
from characters.models import Character
from characters.models.people import LIFE
from characters.operations.arrivals import enrol
from characters.operations.awards import add_to
from characters.operations.checks import replace_check
from characters.operations.edits import Felling, change_in_words, log_edit, minding_wounds
from characters.operations.stats import store_sheet
from characters.queries import in_hand, keeps_accounts, marks_of, sheet_of
from rulebook.checks import Mark
from rulebook.knights import new_knight

SCORE, CHECK = "score:", "check:"
"""With a stat's name, these name its inputs on the edit page."""

_DETAILS = (
    *("name", "glory", "chips", "reputation", "status", "seat_id", "retired", "spare"),
    *("gender", "homeland", "culture", "faith", "lord", "rank", "description"),
    *("birth_year", "died", "tags", "shown"),
)


@operation
def make_character(
    act: Act,
    name: str,
    *,
    seat: Seat | None = None,
    is_knight: bool = True,
    age: int | None = None,
    glory: int | None = None,
    chips: int | None = None,
) -> None:
    """Someone with the preset's usual sheet, from a name alone."""
    if not is_knight or seat != act.seat:
        require_gm(act.seat, "Players make their own knights.")
    knight = new_knight(act.campaign.rules, act.actor.dice, age=age, glory=glory, chips=chips)
    knighting = act.campaign.rules.preset.glory.knighting
    fresh = [("Before knighting", knight.glory - knighting), ("Knighted", knighting)]
    ledger = fresh if glory is None else [("Opening Glory", glory)]
    shown = Shown.EVERYTHING if is_knight else Shown.NOTHING
    enrol(act, name, knight, ledger, seat=seat, is_knight=is_knight, shown=shown)


@operation
def edit_character(
    act: Act,
    character: Character,
    *,
    details: Edits | None = None,
    scores: Edits | None = None,
    checks: Edits | None = None,
    fell: Felling | None = None,
) -> None:
    character = in_hand(act.seat, character.pk)
    sheet = sheet_of(character)
    marks = marks_of(character, sheet)
    held = details_of(character, act.campaign.year)
    new_details = wanted(details, held)
    new_scores = wanted(scores, {name: sheet.score(name) for name in sheet.names()}, SCORE)
    new_checks = wanted(checks, {name: marks.get(name, 0) for name in sheet.names()}, CHECK)
    _verify_allowed(act, character, new_details, new_checks)

    if "tags" in new_details:
        # Tags are the GM's own, even on someone whom the players see.
        tagged = log_edit(act, character, f"tagged {new_details['tags'] or 'nothing'}", secret=True)
        act.change(tagged, character, tags=new_details.pop("tags"))
    signs = {int(mark): sign for mark, sign in act.campaign.rules.checks.signs.items()}
    changes = [
        *(_in_words(act, field, held[field], new) for field, new in new_details.items()),
        *(f"{name} {sheet.score(name)} → {new}" for name, new in new_scores.items()),
        *(f"{name} check → {signs.get(new, 'none')}" for name, new in new_checks.items()),
    ]
    if not changes:
        return
    entry = log_edit(act, character, *changes, secret="shown" in new_details)
    with minding_wounds(act, entry, character, sheet, fell):
        _apply_details(act, entry, character, new_details)
        store_sheet(act, entry, sheet, sheet.with_scores(new_scores))
    for name, mark in new_checks.items():
        replace_check(act, entry, character, sheet, name, Mark(mark) if mark else None)


def details_of(character: Character, year: int) -> dict[str, Any]:
    """What the edit page shows above the stats."""
    return {"age": character.age_in(year), **{each: getattr(character, each) for each in _DETAILS}}


def add_unearned_glory(act: Act, entry: Entry, character: Character, amount: int, why: str) -> None:
    """A correction or an inheritance neither earns a Glory Level nor loses one that is due."""
    glory, before = act.campaign.rules.preset.glory, character.glory
    add_to(act, entry, character, "glory", amount, why)
    if character.is_knight:
        level = glory.level_after_unearned(before, character.glory, character.rewarded)
    else:
        level = glory.level_on_joining(character.glory)
    act.change(entry, character, level_rewarded=level.number, glory_rewarded=level.glory)


def _verify_allowed(
    act: Act, character: Character, details: Mapping[str, Any], checks: Mapping[str, int]
) -> None:
    if details.keys() & {"seat_id", "retired"}:
        require_gm(act.seat, "Only a GM can hand a knight over, or retire one.")
    if details.keys() & {"tags", "shown"} or ("died" in details and character.is_knight):
        require_gm(act.seat, "Only a GM can change that.")
    if (checks or details.keys() & Character.tallies) and not keeps_accounts(act.seat, character):
        raise PermissionDenied("Once a knight is in play, the GM changes Glory, chips and checks.")


def _apply_details(
    act: Act, entry: Entry, character: Character, details: Mapping[str, Any]
) -> None:
    fields = dict(details)
    if "age" in fields:
        older_by = fields.pop("age") - character.age_in(act.campaign.year)
        fields["birth_year"] = character.birth_year - older_by
    if "glory" in fields:
        add_unearned_glory(
            act, entry, character, fields.pop("glory") - character.glory, "Corrected"
        )
    if "seat_id" in fields:
        act.change_all(entry, household_of(character), seat_id=fields["seat_id"])
    act.change(entry, character, **fields)
    if fields.keys() & LIFE:
        verify_family(act.seat, character)


def _in_words(act: Act, field: str, old: Any, new: Any) -> str:
    match field:
        case "retired" | "spare":
            return field if new else "back in play"
        case "seat_id":
            return f"played by {act.campaign.seats.get(pk=new) if new else 'nobody'}"
        case "shown":
            return f"players see {Shown(new).label.lower()}"
        case "description":
            return "a new description"
    return change_in_words(field, old, new)
