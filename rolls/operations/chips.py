from campaign.journal import Act, operation
from campaign.journal.threads import line_of
from campaign.journal.undo import settled_reason
from campaign.models import Campaign, Entry
from characters.operations.awards import add_to
from characters.queries import in_hand
from rolls.facts.rolls import Spent
from rolls.levels import Roller
from rolls.operations.blows import reckon_again
from rolls.operations.casting import check_for, log_earning
from rolls.operations.sequels import go_on_once_moved
from rolls.threads import Roll
from rulebook.chips import chip_cost
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from rulebook.sheet import Kind
from rulebook.words import count


@operation
def spend_chips(act: Act, entry: Entry, outcome: Outcome, passion: str) -> None:
    roll, rules = Roll(line_of(entry)), act.campaign.rules
    if reason := why_unmovable(act.campaign, roll):
        raise Refusal(reason)
    roller = Roller.of(in_hand(act.seat, entry.about or 0))
    knight, rolled = roller.character, roll.fact
    if roller.sheet[passion].kind is not Kind.PASSION:
        raise Refusal(f"Chips are spent through a passion, and {passion} isn't one.")
    if outcome is rolled.outcome:
        raise Refusal(f"That roll is already a {outcome}.")
    price = chip_cost(rolled.outcome, outcome)
    if price > knight.chips:
        raise Refusal(f"A {outcome} costs {count(price, 'chip')}, and {knight} has {knight.chips}.")
    result = rules.style(rolled.style).bought(rolled.level, rolled.outcome, outcome)
    fact = Spent(
        who=knight.name,
        style=rolled.style,
        outcome=result.outcome,
        rank=result.rank,
        wording=rules.preset.wording.get(outcome, ""),
        passion=passion,
        chips=price,
        earned=check_for(act, roller, passion, outcome),
    )
    add_to(act, log_earning(act, roller, fact, parent=roll.line.entry), knight, "chips", -price)
    if rolled.part:
        reckon_again(act, roll.line.root.entry)
    elif rolled.sequel:
        go_on_once_moved(act, roller, entry)


def why_unmovable(campaign: Campaign, roll: Roll) -> str:
    """Why chips can't move this roll, or "" if they can."""
    if not campaign.rules.options.chips:
        return "This campaign doesn't use chips."
    if not (roll.counts and roll.fact.by_knight):
        return "Chips don't move practice, secret or undone rolls, or an NPC's."
    if roll.spend:
        return "Chips have already moved that roll."
    if roll.is_final:
        return "That roll's consequences have been applied."
    year, phase = roll.line.entry.year, campaign.rules.preset.winter.name
    if roll.fact.solo and year <= campaign.year:
        return f"The {phase.lower()} of {year - 1} has settled that solo."
    if year < campaign.year_in_play:
        return f"{phase} has come to {year}, so its rolls stand."
    return settled_reason(campaign, roll.line.entry)
