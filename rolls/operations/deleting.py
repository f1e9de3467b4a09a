"""Deleting someone only makes them absent. Their rows, ties and entries all stay as they are."""

from django.core.exceptions import PermissionDenied

from campaign.journal import Act, operation
from campaign.journal.threads import line_of
from campaign.journal.undo import take_back
from characters.deleted import deletions, may_delete
from characters.facts import Deleted
from characters.models import Character
from characters.queries import in_hand
from rolls.operations.fights import refuse_fighting
from rolls.queries import open_summonses
from rulebook.refusal import Refusal


@operation
def delete_character(act: Act, character: Character) -> None:
    character = in_hand(act.seat, character.pk)
    if not may_delete(act.seat, character):
        raise PermissionDenied(f"Only a GM can delete {character}.")
    refuse_fighting(act, [character])
    for summons in open_summonses(act.campaign.pk):
        if any(asked.character == character.pk for asked in summons.waiting.values()):
            call = f"#{summons.line.entry.number} ({summons.fact.headline()})"
            raise Refusal(f"{call} is waiting for {character}. First answer or withdraw it.")
    fact = Deleted(text=f"{character} is deleted.")
    entry = act.log(fact, about=character.pk, secret=character.is_private)
    act.change(entry, character, present=False)


@operation
def bring_back(act: Act, character: Character) -> None:
    """Unlike an undo, this works however many years have been settled since."""
    if not (found := deletions(act.seat, only=character.pk)):
        raise Refusal("They aren't among the deleted people whom you can bring back.")
    try:
        take_back(act, line_of(found[0]), verb="Brought back")
    except Refusal:
        if act.seat.is_gm:
            raise
        # The reason may name someone whom only the GM knows.
        raise Refusal(f"The GM must bring {character} back.") from None
