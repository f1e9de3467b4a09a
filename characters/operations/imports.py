"""Sheets that were brought from elsewhere."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaign import limits
from campaign.access import Shown, require_gm
from campaign.journal import Act, operation
from campaign.models import Audience, Seat
from characters.importers.fitting import Score, laid_over
from characters.models import Character, Notes, Stat
from characters.operations.arrivals import enrol
from characters.operations.edits import Felling, log_edit, minding_wounds
from characters.operations.stats import lay_out_sheet
from characters.queries import in_hand, sheet_of
from rulebook.gear import Kit
from rulebook.knights import new_knight
from rulebook.refusal import Refusal
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind, Sheet


class Arrival(NamedTuple):
    name: str
    sheet: Sheet
    glory: int | None
    age: int | None
    details: Mapping[str, str]
    notes: Sequence[str]


@operation
def move_in(
    act: Act,
    arrivals: Sequence[Arrival],
    *,
    seat: Seat | None = None,
    is_knight: bool = True,
    shown: int = Shown.NOTHING,
) -> None:
    """`seat` is a knight's player, and `shown` is what the players see of an NPC."""
    if not is_knight or seat != act.seat:
        require_gm(act.seat, "Players bring in their own knights.")
    if len(arrivals) > 1:
        require_gm(act.seat, "Players bring in one knight at a time.")
    for each in arrivals:
        _verify_size(each.sheet)
        fresh = new_knight(act.campaign.rules, act.actor.dice, age=each.age, glory=each.glory)
        character, _ = enrol(
            act,
            each.name,
            replace(fresh, sheet=each.sheet),
            [("Opening Glory", fresh.glory)],
            act.campaign.rules.preset.kit if is_knight else Kit(),
            seat=seat if is_knight else None,
            is_knight=is_knight,
            shown=Shown.EVERYTHING if is_knight else shown,
            folded=False,
            **each.details,
        )
        if each.notes:
            text = "\n".join(f"- {note}" for note in each.notes)[: limits.NOTES]
            Notes.objects.create(character=character, audience=Audience.TABLE, text=text)


@operation
def import_over(
    act: Act,
    character: Character,
    scores: Sequence[Score],
    seen: Mapping[str, int],
    fell: Felling | None = None,
) -> None:
    """Only stats change, and none is removed. `seen` is the scores that the preview showed."""
    character = in_hand(act.seat, character.pk)
    before = sheet_of(character)
    held = {name: before.score(name) for name in before.names()}
    if held != seen:
        raise Refusal(f"{character}’s sheet has changed since the preview. Look it over again.")
    usual = act.campaign.rules.preset.starting_sheet(SeededDice(0))
    after = laid_over(before, scores, usual)
    _verify_size(after)
    if lacking := [name for name in usual.names(Kind.ATTRIBUTE) if name not in after]:
        raise Refusal(f"The rules need every attribute, and that gives no {', '.join(lacking)}.")
    changes = [
        f"{name} {held[name]} → {score}" if name in held else f"added {name} {score}"
        for name in after.names()
        if held.get(name) != (score := after.score(name))
    ]
    if changes:
        entry = log_edit(act, character, "imported a sheet", *changes)
        with minding_wounds(act, entry, character, before, fell):
            lay_out_sheet(act, entry, character, after)
        Stat.verify_sheet(character.pk)


def _verify_size(sheet: Sheet) -> None:
    if len(sheet.stats) > limits.STATS:
        raise Refusal(f"A sheet holds at most {limits.STATS} stats. Leave some out.")
