from django.db.models import QuerySet

from campaign import limits
from campaign.edits import Values, as_edited
from campaign.journal import Act, operation
from campaign.models import Entry
from campaign.prepared import prepared
from characters.models import Character, Stat
from characters.operations.edits import log_edit
from characters.queries import in_hand, sheet_of
from rulebook.refusal import Refusal
from rulebook.sheet import Kind, Sheet
from rulebook.words import signed


@operation
def add_stat(
    act: Act,
    character: Character,
    kind: Kind,
    name: str,
    score: int,
    opposite: str = "",
    base: str = "",
) -> None:
    """`base` is the attribute that a skill follows, or the trait that a directed trait bends."""
    character = in_hand(act.seat, character.pk)
    sheet = sheet_of(character)
    if not sheet.stats:
        raise Refusal(f"Give {character} a sheet first.")
    if len(sheet.stats) >= limits.STATS:
        raise Refusal(f"A sheet holds at most {limits.STATS} stats.")
    value, shown = score, str(score)
    if kind is Kind.DIRECTED:
        name, shown = f"{base} ({name})", signed(score)
    elif base:
        value -= sheet.score(base)
    stat = Stat(
        character=character, kind=kind, name=name, value=value, opposite=opposite, base=base
    )
    act.add(log_edit(act, character, f"added {name} {shown}"), stat)
    Stat.verify_sheet(character.pk)


@operation
def rename_stat(
    act: Act, stat: Stat, name: str, opposite: str = "", seen: Values | None = None
) -> None:
    character = _alterable(act, stat)
    held = {"name": stat.name, "opposite": stat.opposite}
    name, opposite = as_edited(held, {"name": name, "opposite": opposite}, seen).values()
    if (name, opposite) == (stat.name, stat.opposite):
        return
    renamed = {
        old: new for old, new in ((stat.name, name), (stat.opposite, opposite)) if old != new
    }
    entry = log_edit(act, character, *(f"{old} is now {new}" for old, new in renamed.items()))
    for directed in list(character.stats.filter(present=True, base__in=renamed)):
        act.change(entry, directed, base=renamed[directed.base])
    act.change(entry, stat, name=name, opposite=opposite)
    Stat.verify_sheet(character.pk)


@operation
def remove_stat(act: Act, stat: Stat) -> None:
    character = _alterable(act, stat)
    names = list(filter(None, (stat.name, stat.opposite)))
    act.change(log_edit(act, character, f"removed {' and '.join(names)}"), stat, present=False)
    Stat.verify_sheet(character.pk)


def store_sheet(act: Act, entry: Entry, before: Sheet, after: Sheet) -> None:
    """Write the scores that the rulebook has moved."""
    for old, new in zip(before.stats, after.stats, strict=True):
        if old.value != new.value:
            act.change(entry, Stat(pk=old.id, value=old.value), value=new.value)


def lay_out_sheet(act: Act, entry: Entry, character: Character, sheet: Sheet) -> None:
    """Give a character these stats and scores, and keep any others that they have."""
    held = {row.name: row for row in _rows(character.pk)}
    taken = {name.casefold() for row in held.values() for name in (row.name, row.opposite)} - {""}
    added = []
    for kind, name, value, opposite, base, _ in sheet.stats:
        if name in held and (held[name].kind, held[name].opposite) == (kind, opposite):
            act.change(entry, held[name], value=value, base=base)
        elif not taken & {name.casefold(), opposite.casefold()}:
            added.append(
                Stat(
                    character_id=character.pk,
                    kind=kind,
                    name=name,
                    value=value,
                    opposite=opposite,
                    base=base,
                )
            )
    act.add(entry, *added)


@operation
def give_sheet(act: Act, character: Character) -> None:
    """Kin have no stats until someone wants to roll for them."""
    character = in_hand(act.seat, character.pk)
    if not sheet_of(character).stats:
        sheet = act.campaign.rules.preset.starting_sheet(act.actor.dice)
        lay_out_sheet(act, log_edit(act, character, "given a sheet"), character, sheet)


def _alterable(act: Act, stat: Stat) -> Character:
    character = in_hand(act.seat, stat.character_id)
    stat.refresh_from_db()
    if not stat.present:
        raise Refusal(f"{stat.name} has been removed from this sheet.")
    if stat.kind == Kind.ATTRIBUTE:
        raise Refusal("The rules need the attributes as they are named.")
    return character


@prepared
def _rows(character: int) -> QuerySet[Stat]:
    return Stat.objects.filter(character=character, present=True)
