from collections.abc import Sequence
from typing import Any

from campaign.journal import Act, operation
from characters.models import Character
from characters.parties import adventure_for
from characters.queries import in_hand
from rolls.facts.calls import Meeting
from rolls.facts.rolls import Modifier
from rolls.facts.table import Reacted
from rolls.levels import named
from rulebook.dice import THREE_D6
from rulebook.reactions import BASE_LEVEL, reaction


@operation
def roll_reaction(
    act: Act,
    knight: Character,
    meeting: Meeting,
    *,
    secret: bool = False,
    adventure: int | None = None,
) -> None:
    knight = in_hand(act.seat, knight.pk)
    where = adventure_for(act.campaign, knight, adventure)
    react(act, knight, meeting, adventure=where, secret=secret)


def react(
    act: Act,
    knight: Character,
    meeting: Meeting,
    influence: Sequence[Modifier] = (),
    relies_on: tuple[int, ...] = (),
    **where: Any,
) -> None:
    modifiers = (
        *named("Reputation", knight.reputation),
        *named("Status", knight.status),
        *named("modifier", meeting.modifier),
        *influence,
    )
    # These are the GM's dice, even when a player's tap sets them rolling.
    faces, typed = act.throw(THREE_D6, by_hand=act.seat.is_gm)
    fact = Reacted(
        who=knight.name,
        npc=meeting.npc,
        modifiers=modifiers,
        faces=faces,
        typed=typed,
        reaction=reaction(BASE_LEVEL + sum(each.amount for each in modifiers), faces),
        relies_on=relies_on,
    )
    act.log(fact, about=knight.pk, **where)
