"""What a reader can do about a roll of theirs."""

from typing import NamedTuple

from campaign.access import controls
from campaign.models import Seat
from characters.facts import CheckChanged
from characters.models import Character
from rolls.facts.rolls import Sequel
from rolls.operations.chips import why_unmovable
from rolls.operations.sequels import next_dice
from rolls.threads import Roll
from rulebook import chips
from rulebook.outcomes import Outcome


class Offers(NamedTuple):
    """Plain values that don't name the roll, so that like rolls share their buttons' HTML."""

    campaign: int
    character: int
    stat: str
    outcome: Outcome
    purchases: tuple[tuple[Outcome, int], ...]
    """The other outcomes that the knight can afford, with their prices."""
    sequel: Sequel | None
    next_dice: str
    by_hand: bool
    """First Aid is given from another's sheet, which has no switch for one's own dice."""
    flag: bool
    glory: bool
    uncheck: bool


def offers(seat: Seat, character: Character, roll: Roll) -> Offers | None:
    if not (roll.line.stands and controls(seat, character)):
        return None
    fact, rules = roll.fact, seat.campaign.rules
    prices = {} if why_unmovable(seat.campaign, roll) else chips.offers(fact.outcome)
    rewardable = seat.is_gm and roll.counts and fact.by_knight
    return Offers(
        campaign=seat.campaign_id,
        character=character.pk,
        stat=fact.stat,
        outcome=roll.final.outcome,
        purchases=tuple(offer for offer in prices.items() if offer[1] <= character.chips),
        sequel=roll.sequel,
        next_dice=next_dice(rules, roll),
        by_hand=roll.sequel is Sequel.FIRST_AID and fact.typed and rules.options.typed_dice,
        flag=not (seat.is_gm or roll.is_flagged),
        glory=rewardable,
        uncheck=bool(rewardable and fact.earned and not roll.line.following(CheckChanged)),
    )
