from collections.abc import Iterable, Sequence

from campaign import limits
from campaign.journal import Act, operation
from campaign.models import Entry
from characters.facts import Awarded, Tally
from characters.models import Character, GloryLine, Manor, Payment
from characters.operations.edits import log_edit
from characters.parties import adventure_for
from characters.queries import in_hand
from rulebook.money import in_pounds
from rulebook.refusal import Refusal
from rulebook.words import figure

BY_THE_GM = "Awarded by the GM"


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
    most = limits.GLORY if tally == "glory" else limits.CHIPS
    for knight in knights:
        if getattr(knight, tally) + amount > most:
            raise Refusal(f"That would give {knight} more than {figure(most)}.")
        add_to(act, entry, knight, tally, amount, reason or BY_THE_GM)


def add_to(
    act: Act, entry: Entry, knight: Character, tally: Tally, amount: int, reason: str = ""
) -> None:
    """`reason` is for the ledger of Glory."""
    if tally == "glory":
        add_glory(act, entry, knight, [(reason, amount)])
    else:
        _move(act, entry, knight, tally, amount)


def add_glory(act: Act, entry: Entry, knight: Character, gains: Iterable[tuple[str, int]]) -> None:
    """Glory changes only here, so that it always equals its ledger."""
    lines = [
        GloryLine(character=knight, amount=amount, reason=reason or entry.fact.headline())
        for reason, amount in gains
        if amount
    ]
    _move(act, entry, knight, "glory", sum(line.amount for line in lines))
    act.add(entry, *(line.under(entry) for line in lines))


def _move(act: Act, entry: Entry, knight: Character, tally: Tally, amount: int) -> None:
    held = getattr(knight, tally)
    if held + amount < 0:
        raise Refusal(f"That takes {figure(-amount)}, and {knight} has only {figure(held)}.")
    act.change(entry, knight, **{tally: held + amount})


@operation
def enter_payment(
    act: Act, character: Character, amount: int, reason: str, manor: int | None = None
) -> None:
    """`amount` is in pence, and below 0 for money spent."""
    character = in_hand(act.seat, character.pk)
    if manor and not Manor.objects.filter(pk=manor, character=character, present=True).exists():
        raise Refusal(f"{character} no longer holds that manor.")
    if amount:
        change = f"{'receives' if amount > 0 else 'pays'} {in_pounds(abs(amount))} ({reason})"
        pay(act, log_edit(act, character, change), character, amount, reason, manor)


def pay(
    act: Act, entry: Entry, character: Character, amount: int, reason: str, manor: int | None = None
) -> None:
    """Money changes only here, so that it always equals its accounts."""
    if character.money + amount < 0:
        held = in_pounds(character.money)
        raise Refusal(f"That takes {in_pounds(-amount)}, and {character} has only {held}.")
    if amount:
        act.change(entry, character, money=character.money + amount)
        line = Payment(character=character, amount=amount, reason=reason, manor_id=manor)
        act.add(entry, line.under(entry))
