from campaign import limits
from campaign.journal import Act, operation
from campaign.models import Entry
from characters.facts import Edited
from characters.models import Character, Stat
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
    stat.verify_names(name, opposite)
    act.add(_log(act, character, f"added {name} {shown}"), stat)


@operation
def rename_stat(act: Act, stat: Stat, name: str, opposite: str = "") -> None:
    character = _alterable(act, stat)
    if (name, opposite) == (stat.name, stat.opposite):
        return
    stat.verify_names(name, opposite)
    renamed = {
        old: new for old, new in ((stat.name, name), (stat.opposite, opposite)) if old != new
    }
    entry = _log(act, character, *(f"{old} is now {new}" for old, new in renamed.items()))
    for directed in list(character.stats.filter(present=True, base__in=renamed)):
        act.change(entry, directed, base=renamed[directed.base])
    act.change(entry, stat, name=name, opposite=opposite)


@operation
def remove_stat(act: Act, stat: Stat) -> None:
    character = _alterable(act, stat)
    names = list(filter(None, (stat.name, stat.opposite)))
    if directed := character.stats.filter(present=True, base__in=names).first():
        raise Refusal(f"Remove {directed.name} first.")
    act.change(_log(act, character, f"removed {' and '.join(names)}"), stat, present=False)


def store_sheet(act: Act, entry: Entry, before: Sheet, after: Sheet) -> None:
    """Write the scores that the rulebook has moved."""
    for old, new in zip(before.stats, after.stats, strict=True):
        if old.value != new.value:
            act.change(entry, Stat(pk=old.id, value=old.value), value=new.value)


def _alterable(act: Act, stat: Stat) -> Character:
    character = in_hand(act.seat, stat.character_id)
    stat.refresh_from_db()
    if not stat.present:
        raise Refusal(f"{stat.name} has been removed from this sheet.")
    if stat.kind == Kind.ATTRIBUTE:
        raise Refusal("The rules need the attributes as they are named.")
    return character


def _log(act: Act, character: Character, *changes: str) -> Entry:
    fact = Edited(who=character.name, changes=changes)
    return act.log(fact, about=character.pk, secret=not character.is_knight)
