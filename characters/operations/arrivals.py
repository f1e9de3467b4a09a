"""Bringing someone into the campaign."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from campaign import limits
from campaign.access import Shown, require_gm
from campaign.journal import Act, operation
from campaign.models import Entry
from campaign.prepared import insert
from characters.facts import Joined
from characters.holdings import holdings_of
from characters.models import Character, Horse, Item
from characters.operations.awards import add_glory
from characters.operations.stats import lay_out_sheet
from characters.parties import open_adventures
from characters.queries import in_hand, sheet_of
from rulebook.gear import HORSES_AGE, Kit
from rulebook.knights import Knight, new_knight
from rulebook.refusal import Refusal
from rulebook.words import count, figure

NPCS_AGE = 30
_NOT_COPIED = (
    *("name", "seat_id", "glory", "money", "died", "retired", "first_year"),
    *("first_parent_id", "second_parent_id", "squire_of_id", "heir_id"),
)


def newcomer(act: Act, name: str, *, is_knight: bool = False, **fields: Any) -> Character:
    """A stored row, for an entry to name. `act.add` must then put it in the journal."""
    fields.setdefault("first_year", act.campaign.year_in_play)
    character = Character(campaign=act.campaign, name=name, is_knight=is_knight, **fields)
    insert([character])
    return character


def enrol(
    act: Act,
    name: str,
    knight: Knight,
    glory: Iterable[tuple[str, int]],
    kit: Kit | None = None,
    *,
    folded: bool = False,
    **fields: Any,
) -> tuple[Character, Entry]:
    """Someone with a sheet. `glory` is the first lines of their ledger.

    Without a `kit`, they have a new knight's.
    """
    if fields.get("is_knight"):
        start = act.campaign.rules.preset.start
        fields |= {"reputation": start.reputation, "status": start.status}
    fields = {
        "birth_year": act.campaign.year_in_play - knight.age,
        "chips": knight.chips if fields.get("is_knight") else 0,
        "level_rewarded": knight.rewarded.number,
        "glory_rewarded": knight.rewarded.glory,
    } | fields
    character = newcomer(act, name, **fields)
    purse = f" and {count(character.chips, 'chip')}" if character.chips else ""
    text = f"{name} enters the tale, aged {knight.age}, with {figure(knight.glory)} Glory{purse}."
    entry = act.log(
        Joined(text=text), about=character.pk, secret=character.is_private, folded=folded
    )
    act.add(entry, character)
    lay_out_sheet(act, entry, character, knight.sheet)
    add_glory(act, entry, character, glory)
    outfit(act, entry, character, kit or act.campaign.rules.preset.kit)
    ride_along(act, character)
    return character, entry


def ride_along(act: Act, character: Character) -> None:
    """A knight who arrives in the middle of the only adventure joins it."""
    if character.is_knight and len(adventures := open_adventures(act.campaign)) == 1:
        character.adventures.add(*adventures)


def outfit(act: Act, entry: Entry, character: Character, kit: Kit) -> None:
    gear = act.campaign.rules.preset.gear
    items = [
        Item(kind=Item.Kind.WEAPON, name=name, skill=gear.weapons[name].skill)
        for name in kit.weapons
    ]
    if kit.armour:
        items.append(
            Item(kind=Item.Kind.ARMOUR, name=kit.armour, protection=gear.armour[kit.armour])
        )
    if kit.shield:
        items.append(Item(kind=Item.Kind.SHIELD, name="Shield", protection=gear.shield))
    born = entry.year - HORSES_AGE
    horses = [
        Horse(name=kind, kind=kind, birth_year=born, damage=str(gear.horses[kind] or ""))
        for kind in kit.horses
    ]
    for rows in (items, horses):
        for row in rows:
            row.character = character
        act.add(entry, *rows)


@operation
def make_npcs(
    act: Act,
    name: str = "",
    template: str = "",
    *,
    age: int | None = None,
    copies: int = 1,
    shown: int = Shown.NOTHING,
) -> None:
    enrol_npcs(act, name, template, copies, age=age, shown=shown)


def enrol_npcs(
    act: Act,
    name: str,
    template: str,
    copies: int,
    *,
    age: int | None = None,
    shown: int = Shown.NOTHING,
    folded: bool = False,
) -> list[Character]:
    """The arrivals of those who are `folded` have no cards of their own in the log."""
    require_gm(act.seat, "Only a GM makes NPCs.")
    rules = act.campaign.rules
    npc, kit = new_knight(rules, act.actor.dice, age=age), rules.preset.kit
    fields: dict[str, Any] = {"shown": shown, "folded": folded}
    if template or not name:
        foe = rules.foe(template)
        role = foe.role
        npc = replace(npc, sheet=foe.sheet, glory=role.glory, age=NPCS_AGE if age is None else age)
        name, kit = name or role.title, role.kit
        fields |= {"description": role.description, "tags": ", ".join(sorted(role.tags))}
    ledger = [("Opening Glory", npc.glory)]
    return [enrol(act, each, npc, ledger, kit, **fields)[0] for each in numbered(act, name, copies)]


@operation
def copy_npc(act: Act, original: Character) -> None:
    require_gm(act.seat, "Only a GM makes NPCs.")
    original = in_hand(act.seat, original.pk)
    if original.is_knight or original.is_kin:
        raise Refusal("Only an NPC can be copied.")
    (name,) = numbered(act, original.name.rstrip("0123456789").strip() or original.name, 1)
    fields = {
        each: getattr(original, each) for each in original.journaled if each not in _NOT_COPIED
    }
    age = original.age_in(act.campaign.year)
    npc = Knight(sheet_of(original), age, original.glory, 0, original.rewarded)
    copy, entry = enrol(act, name, npc, [("Opening Glory", npc.glory)], Kit(), **fields)
    for rows in (holdings_of(Item, original), holdings_of(Horse, original)):
        for row in rows:
            row.pk, row.character = None, copy
        act.add(entry, *rows)


def numbered(act: Act, name: str, copies: int) -> list[str]:
    """Names that tell copies apart, and that nobody in the campaign has yet."""
    stem = name[: limits.NAME - len(" 9999")]
    alike = act.campaign.characters.filter(present=True, name__startswith=stem)
    taken = set(alike.values_list("name", flat=True))
    if copies == 1 and name not in taken:
        return [name]
    names = (f"{stem} {n}" for n in range(1 + (name in taken), len(taken) + copies + 2))
    return [each for each in names if each not in taken][:copies]
