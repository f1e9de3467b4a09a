"""Marriages, births and the other ties of a household."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.core.exceptions import PermissionDenied

from campaign.access import Shown, least_shown
from campaign.edits import Edits, wanted
from campaign.journal import Act, operation
from campaign.models import Entry
from characters.facts import Kindred
from characters.family import ONLY_THE_GM_KNOWS, verify_family
from characters.models import Character, Marriage
from characters.operations.arrivals import newcomer
from characters.operations.awards import BY_THE_GM, add_to
from characters.operations.edits import change_in_words
from characters.operations.stats import lay_out_sheet
from characters.queries import find_character, in_hand, keeps_accounts, sheet_of
from rulebook.refusal import Refusal


class Tie(StrEnum):
    CHILD = "child"
    PARENT = "parent"
    SIBLING = "sibling"
    SQUIRE = "squire"


@dataclass(frozen=True)
class Stranger:
    """Someone who isn't in the campaign yet."""

    name: str
    birth_year: int
    gender: str = ""
    died: int | None = None
    glory: int = 0


@operation
def marry(
    act: Act,
    character: Character,
    spouse: Character | Stranger,
    year: int,
    *,
    with_glory: bool = False,
) -> None:
    character = in_hand(act.seat, character.pk)
    other, entry = _meet(act, character, spouse, f"{character} marries {spouse.name} in {year}.")
    gaining = [character, *([other] if other.is_knight else [])] if with_glory else []
    if not all(keeps_accounts(act.seat, each) for each in gaining):
        raise PermissionDenied("The GM gives the Glory for a marriage.")
    if any(
        each.spouse_of(character) == other and each.ended is None for each in Marriage.of(character)
    ):
        raise Refusal(f"{character} and {other} are already married.")
    wed(act, entry, character, other, year, with_glory=with_glory)
    verify_family(act.seat, character)


def wed(
    act: Act, entry: Entry, first: Character, second: Character, year: int, *, with_glory: bool
) -> None:
    act.add(entry, Marriage(campaign=act.campaign, first=first, second=second, year=year))
    # Both are worked out before either is given, so that neither counts the other's gain.
    gains = [
        (one, other, act.campaign.rules.preset.glory.from_marriage(other.glory))
        for one, other in ((first, second), (second, first))
    ]
    for one, other, glory in gains:
        if with_glory and (one.is_knight or one is first):
            # Players read the ledger, and mustn't learn from it of a secret marriage.
            reason = BY_THE_GM if entry.is_secret else f"Married {other}"
            add_to(act, entry, one, "glory", glory, reason)


@operation
def change_marriage(act: Act, character: Character, marriage: Marriage, edits: Edits) -> None:
    character, spouse = _couple(act, character, marriage)
    held = {"year": marriage.year, "ended": marriage.ended}
    if not (changes := wanted(edits, held)):
        return
    words = ", ".join(change_in_words(field, held[field], new) for field, new in changes.items())
    entry = _log(act, f"The marriage of {character} and {spouse}: {words}.", character, spouse)
    act.change(entry, marriage, **changes)
    if marriage.ended is not None and marriage.ended < marriage.year:
        raise Refusal(f"A marriage made in {marriage.year} can't end in {marriage.ended}.")
    if marriage.ended is not None and marriage.ended > (year := act.campaign.year_in_play):
        raise Refusal(f"It is {year}, so {marriage.ended} is still to come.")
    verify_family(act.seat, character)


@operation
def strike_marriage(act: Act, character: Character, marriage: Marriage) -> None:
    character, spouse = _couple(act, character, marriage)
    entry = _log(act, f"{character} and {spouse} were never married.", character, spouse)
    act.change(entry, marriage, present=False)


@operation
def add_relative(
    act: Act,
    character: Character,
    tie: Tie,
    relative: Character | Stranger,
    other_parent: Character | None = None,
) -> None:
    character = in_hand(act.seat, character.pk)
    other, entry = _meet(act, character, relative, f"{relative.name} is {character}’s {tie}.")
    match tie:
        case Tie.CHILD:
            give_parents(
                act, entry, other, character.pk, *([other_parent.pk] if other_parent else [])
            )
        case Tie.PARENT:
            give_parents(act, entry, character, other.pk)
        case Tie.SIBLING:
            if not (parents := _parents(character, least_shown(act.seat))):
                raise Refusal(f"Give {character} a parent first, for them to share.")
            give_parents(act, entry, other, *parents)
        case Tie.SQUIRE:
            take_as_squire(act, entry, character, other)
    verify_family(act.seat, character)


def give_parents(act: Act, entry: Entry, child: Character, *parents: int) -> None:
    held = _parents(child)
    if not set(parents) - set(held):
        raise Refusal("That is already so.")
    first, second, *too_many = *dict.fromkeys((*held, *parents)), None
    if len(too_many) > 1:
        if len({*_parents(child, least_shown(act.seat)), *parents}) <= 2:
            raise Refusal(ONLY_THE_GM_KNOWS)
        raise Refusal(f"{child} can have at most two parents.")
    # A parent who has been deleted keeps their place while nobody needs it.
    absent = next((each for each in child.parent_ids if each != first), None)
    act.change(entry, child, first_parent_id=first, second_parent_id=second or absent)


def take_as_squire(act: Act, entry: Entry, knight: Character, squire: Character) -> None:
    tied = squire.squire_of_id == knight.pk or knight.squire_of_id == squire.pk
    if squire == knight or squire.died is not None or tied:
        raise Refusal(f"{squire} can't become {knight}’s squire.")
    act.change(entry, squire, squire_of_id=knight.pk)
    if not sheet_of(squire).stats:
        lay_out_sheet(act, entry, squire, act.campaign.rules.preset.starting_sheet(act.actor.dice))


@operation
def cut_tie(act: Act, character: Character, other: Character) -> None:
    """`other` is no longer this character's parent, or no longer their knight."""
    character = in_hand(act.seat, character.pk)
    ties = {"first_parent_id": "child", "second_parent_id": "child", "squire_of_id": "squire"}
    # A knight's child may be their squire too, and then it is the service that ends.
    if held := [field for field in ties if getattr(character, field) == other.pk]:
        entry = _log(act, f"{character} is no longer {other}’s {ties[held[-1]]}.", character, other)
        act.change(entry, character, **{held[-1]: None})


def take_in(act: Act, host: Character, stranger: Stranger, **fields: Any) -> Character:
    """A new member of someone's household. `act.add` must then put them in the journal."""
    return newcomer(
        act,
        stranger.name,
        birth_year=stranger.birth_year,
        died=stranger.died,
        gender=stranger.gender,
        seat_id=host.seat_id,
        is_kin=host.is_knight or host.is_kin,
        shown=host.shown,
        homeland=host.homeland,
        culture=host.culture,
        faith=host.faith,
        arms=host.coat.to_json(),
        **fields,
    )


def _meet(
    act: Act, character: Character, relative: Character | Stranger, text: str
) -> tuple[Character, Entry]:
    if isinstance(relative, Character):
        other = in_hand(act.seat, relative.pk)
        return other, _log(act, text, character, other)
    if relative.glory and not keeps_accounts(act.seat, character):
        raise PermissionDenied("The GM says what Glory someone new has.")
    other = take_in(act, character, relative)
    entry = _log(act, text, character, other, newcomer=other.pk)
    act.add(entry, other)
    add_to(act, entry, other, "glory", relative.glory, "Opening Glory")
    return other, entry


def _couple(act: Act, character: Character, marriage: Marriage) -> tuple[Character, Character]:
    marriage.refresh_from_db()
    if not marriage.present:
        raise Refusal("That marriage has been struck out.")
    return in_hand(act.seat, character.pk), marriage.spouse_of(character)


def _parents(child: Character, least: Shown = Shown.NOTHING) -> list[int]:
    found = (find_character(child.campaign_id, parent) for parent in child.parent_ids)
    return [parent.pk for parent in found if parent and parent.shown >= least]


def _log(
    act: Act, text: str, character: Character, other: Character, newcomer: int | None = None
) -> Entry:
    secret = character.is_private or other.shown == Shown.NOTHING
    return act.log(Kindred(text=text, newcomer=newcomer), about=character.pk, secret=secret)
