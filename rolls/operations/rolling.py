"""What a player starts from the sheet."""

from typing import Any

from campaign.access import require_gm
from campaign.journal import Act, operation
from characters.models import Character
from characters.parties import adventure_for
from characters.queries import in_hand
from rolls.facts.rolls import Sequel
from rolls.facts.table import Invoked, Thrown
from rolls.levels import Roller, named
from rolls.operations.casting import cast, opposed
from rolls.operations.sequels import go_on_unasked
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.sheet import Kind

SECRETS_ARE_THE_GMS = "Only a GM rolls in secret."


@operation
def roll(
    act: Act,
    character: Character,
    stat: str,
    modifier: int = 0,
    *,
    practice: bool = False,
    secret: bool = False,
    adventure: int | None = None,
) -> None:
    if secret:
        require_gm(act.seat, SECRETS_ARE_THE_GMS)
    roller = Roller.of(in_hand(act.seat, character.pk))
    aim = roller.aim(stat, named("modifier", modifier))
    entry = cast(
        act,
        roller,
        aim,
        adventure=adventure_for(act.campaign, roller.character, adventure),
        secret=secret,
        practice=practice,
        **opposed(act, roller, aim.stat),
    )
    go_on_unasked(act, roller, entry)


@operation
def seek_inspiration(
    act: Act,
    character: Character,
    passion: str,
    inspires: str,
    modifier: int = 0,
    adventure: int | None = None,
) -> None:
    roller = Roller.of(in_hand(act.seat, character.pk))
    inspiration = act.campaign.rules.preset.inspiration
    if not inspiration:
        raise Refusal(f"{act.campaign.rules.preset.title} has no inspiration.")
    if roller.sheet[passion].kind is not Kind.PASSION:
        raise Refusal(f"{passion} is not a passion.")
    if roller.sheet[inspires].kind not in inspiration.inspires:
        raise Refusal(f"A passion can't inspire {inspires}.")
    if any(effect.stat for effect in roller.effects):
        raise Refusal(f"{roller.character} is already inspired. End that first.")
    entry = cast(
        act,
        roller,
        roller.aim(passion, named("modifier", modifier)),
        adventure=adventure_for(act.campaign, roller.character, adventure),
        sequel=Sequel.INSPIRATION,
        target=inspires,
    )
    go_on_unasked(act, roller, entry)


@operation
def invoke(
    act: Act, character: Character, stat: str, motive: str = "", adventure: int | None = None
) -> None:
    """Name a trait or passion as the reason for an act, with no dice."""
    roller = Roller.of(in_hand(act.seat, character.pk))
    if not roller.sheet[stat].kind.is_motive:
        raise Refusal("Only a trait or a passion can be a motive.")
    character, aim = roller.character, roller.aim(stat)
    fact = Invoked(
        who=character.name,
        stat=aim.stat,
        score=aim.score,
        motive=motive,
        by_knight=character.is_knight,
    )
    act.log(fact, about=character.pk, adventure=adventure_for(act.campaign, character, adventure))


@operation
def throw_dice(
    act: Act, dice: Dice, purpose: str = "", *, secret: bool = False, adventure: int | None = None
) -> None:
    under = adventure_for(act.campaign, None, adventure)
    log_throw(act, act.seat.name, dice, purpose, adventure=under, secret=secret)


def log_throw(act: Act, who: str, dice: Dice, purpose: str, *, secret: bool, **where: Any) -> None:
    if secret:
        require_gm(act.seat, SECRETS_ARE_THE_GMS)
    faces, typed = act.throw(dice)
    fact = Thrown(
        who=who, dice=str(dice), faces=faces, total=dice.total(faces), purpose=purpose, typed=typed
    )
    act.log(fact, secret=secret, **where)
