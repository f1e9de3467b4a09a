"""Rolls about harm that are made outside a round: First Aid, and a weapon's damage."""

from campaign.journal import Act, operation
from campaign.journal.threads import Line
from characters.models import Character, Wound
from characters.parties import adventure_for
from characters.queries import in_hand, sheet_of
from characters.standing import Standing
from rolls.facts.rolls import Sequel
from rolls.levels import Roller, named
from rolls.operations.casting import cast
from rolls.operations.rolling import log_throw
from rolls.operations.sequels import go_on_unasked
from rolls.operations.wounds import dress_wound
from rolls.threads import Roll
from rulebook.fights.healing import FIRST_AID
from rulebook.refusal import Refusal


@operation
def give_first_aid(act: Act, wound: Wound, healer: Character, modifier: int = 0) -> None:
    wound.refresh_from_db()
    patient, roller = wound.character, Roller.of(in_hand(act.seat, healer.pk))
    healer = roller.character
    if not wound.present or wound.aided:
        raise Refusal("First Aid works once for each wound, and that one has had it or has healed.")
    if healer == patient:
        raise Refusal(f"{patient} needs someone else to give First Aid.")
    aim = roller.aim(FIRST_AID, named("modifier", modifier))
    if Standing(act.campaign.rules, healer, roller.sheet).is_unconscious:
        raise Refusal(f"{healer} is unconscious.")
    entry = cast(
        act,
        roller,
        aim,
        adventure=adventure_for(act.campaign, healer),
        secret=healer.is_private,
        sequel=None if healer.is_private or patient.is_private else Sequel.FIRST_AID,
        target="" if patient.is_private else patient.name,
        wound=wound.pk,
    )
    act.change(entry, wound, aided=True)
    if healer.is_private or patient.is_private:
        dress_wound(act, Roll(Line(entry)), ())
    else:
        go_on_unasked(act, roller, entry)


@operation
def roll_damage(
    act: Act,
    character: Character,
    weapon: int,
    *,
    secret: bool = False,
    adventure: int | None = None,
) -> None:
    character = in_hand(act.seat, character.pk)
    weapons = Standing(act.campaign.rules, character, sheet_of(character)).armoury.weapons
    wielded = next((each for each in weapons if each.id == weapon), None)
    if not (wielded and wielded.damage):
        raise Refusal(f"{character} has no such weapon, or it has no damage.")
    log_throw(
        act,
        character.name,
        wielded.damage,
        f"{wielded.name} damage",
        about=character.pk,
        adventure=adventure_for(act.campaign, character, adventure),
        secret=secret,
    )
