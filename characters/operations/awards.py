from collections.abc import Sequence

from campaign.journal import Act, operation
from campaign.models import Entry
from characters.facts import Awarded, Tally
from characters.models import Character
from characters.parties import adventure_for
from characters.queries import in_hand
from rulebook.refusal import Refusal
from rulebook.words import figure


@operation
def award(
    act: Act, knights: Sequence[Character], tally: Tally, amount: int, reason: str = ""
) -> None:
    """Give each knight Glory or chips. A negative amount takes them away."""
    if not amount:
        return
    knights = [in_hand(act.seat, knight.pk) for knight in knights]
    entry = act.log(
        Awarded(tally=tally, amount=amount, to=tuple(map(str, knights)), reason=reason),
        about=knights[0].pk if len(knights) == 1 else None,
        adventure=adventure_for(act.campaign, knights[0]),
    )
    for knight in knights:
        add_to(act, entry, knight, tally, amount)


def add_to(act: Act, entry: Entry, knight: Character, tally: Tally, amount: int) -> None:
    held = getattr(knight, tally)
    if held + amount < 0:
        raise Refusal(f"That takes {figure(-amount)}, and {knight} has only {figure(held)}.")
    act.change(entry, knight, **{tally: held + amount})
