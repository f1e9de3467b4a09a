from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied

from campaign.access import require_gm
from campaign.journal import Act, operation
from campaign.models import Seat
from characters.facts import Edited, Joined
from characters.models import Character, Stat
from characters.operations.checks import replace_check
from characters.operations.stats import store_sheet
from characters.parties import open_adventures
from characters.queries import in_hand, keeps_accounts, marks_of, sheet_of
from rulebook.checks import Mark
from rulebook.glory import glory_level, levels_due
from rulebook.knights import new_knight
from rulebook.refusal import Refusal
from rulebook.words import count, figure

Edits = Mapping[str, tuple[Any, Any]]
"""By name: the value that the editor saw, and the value that they want."""

_LABELS = {"seat_id": "Player"}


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
    if not is_knight or seat != act.seat:
        require_gm(act.seat, "Players make their own knights.")
    rules, year = act.campaign.rules, act.campaign.year_in_play
    knight = new_knight(rules, act.actor.dice, age=age, glory=glory, chips=chips)
    character = Character.objects.create(
        campaign=act.campaign,
        seat=seat,
        name=name,
        is_knight=is_knight,
        birth_year=year - knight.age,
        first_year=year,
        glory=knight.glory,
        chips=knight.chips if is_knight else 0,
        level_rewarded=knight.level_rewarded,
    )
    purse = f" and {count(character.chips, 'chip')}" if character.chips else ""
    text = f"{name} enters the tale, aged {knight.age}, with {figure(knight.glory)} Glory{purse}."
    entry = act.log(Joined(text=text), about=character.pk, secret=not is_knight)
    act.add(entry, character)
    rows = [
        Stat(character=character, kind=kind, name=name, value=value, opposite=opposite, base=base)
        for kind, name, value, opposite, base, _ in knight.sheet.stats
    ]
    act.add(entry, *rows)
    if is_knight and len(adventures := open_adventures(act.campaign)) == 1:
        character.adventures.add(*adventures)


@operation
def edit_character(
    act: Act,
    character: Character,
    *,
    details: Edits | None = None,
    scores: Edits | None = None,
    checks: Edits | None = None,
) -> None:
    """Apply only what the editor changed, and nothing if someone else has changed that since."""
    character = in_hand(act.seat, character.pk)
    sheet = sheet_of(character)
    marks = marks_of(character, sheet)
    held = details_of(character, act.campaign.year)
    new_details = _wanted(details, held)
    new_scores = _wanted(scores, {name: sheet.score(name) for name in sheet.names()})
    new_checks = _wanted(checks, {name: marks.get(name, 0) for name in sheet.names()})
    if new_details.keys() & {"seat_id", "retired"}:
        require_gm(act.seat, "Only a GM can hand a knight over, or retire one.")
    accounts = new_checks or new_details.keys() & Character.tallies
    if accounts and not keeps_accounts(act.seat, character):
        raise PermissionDenied("Once a knight is in play, the GM changes Glory, chips and checks.")

    signs = {int(mark): sign for mark, sign in act.campaign.rules.checks.signs.items()}
    changes = [
        *(_in_words(act, field, held[field], new) for field, new in new_details.items()),
        *(f"{name} {sheet.score(name)} → {new}" for name, new in new_scores.items()),
        *(f"{name} check → {signs.get(new, 'none')}" for name, new in new_checks.items()),
    ]
    if not changes:
        return
    fact = Edited(who=character.name, changes=tuple(changes))
    entry = act.log(fact, about=character.pk, secret=not character.is_knight)
    act.change(entry, character, **_as_fields(character, act.campaign.year, new_details))
    store_sheet(act, entry, sheet, sheet.with_scores(new_scores))
    for name, mark in new_checks.items():
        replace_check(act, entry, character, sheet, name, Mark(mark) if mark else None)


def details_of(character: Character, year: int) -> dict[str, Any]:
    """What the edit page shows above the stats."""
    fields = ("name", "glory", "chips", "reputation", "status", "seat_id", "retired")
    return {"age": character.age_in(year), **{field: getattr(character, field) for field in fields}}


def _wanted(edits: Edits | None, held: Mapping[str, Any]) -> dict[str, Any]:
    wanted = {}
    for name, (seen, new) in (edits or {}).items():
        if new == seen or (name in held and new == held[name]):
            continue
        if name not in held or held[name] != seen:
            label = _LABELS.get(name, name[:1].upper() + name[1:])
            raise Refusal(f"{label} was changed while you were editing. Reload to see it.")
        wanted[name] = new
    return wanted


def _as_fields(character: Character, year: int, details: Mapping[str, Any]) -> dict[str, Any]:
    fields = dict(details)
    if "age" in fields:
        fields["birth_year"] = character.birth_year + character.age_in(year) - fields.pop("age")
    if "glory" in fields:
        # An edit corrects the record, so it neither earns a Glory Level nor loses one that is due.
        due = len(levels_due(character.glory, character.level_rewarded))
        fields["level_rewarded"] = max(glory_level(fields["glory"]) - due, 1)
    return fields


def _in_words(act: Act, field: str, old: Any, new: Any) -> str:
    if field == "retired":
        return "retired" if new else "back in play"
    if field == "seat_id":
        return f"played by {act.campaign.seats.get(pk=new) if new else 'nobody'}"
    old, new = (figure(value) if isinstance(value, int) else value for value in (old, new))
    return f"{field.capitalize()} {old} → {new}"
