"""What can be done about an entry once it is in the log."""

from campaign.fact import Fact
from campaign.journal import Act, operation
from campaign.journal.threads import Line, line_of
from campaign.journal.undo import refuse_if_settled
from campaign.models import Entry
from characters.facts import Awarded, CheckChanged
from characters.operations.awards import add_to
from characters.operations.checks import give_check
from characters.queries import find_character, in_hand, sheet_of, unsettled_checks
from rolls.facts.rolls import Flagged, Judged, Noted, Revealed, Rolled
from rolls.facts.table import Invoked
from rolls.levels import Roller
from rolls.operations.casting import log_with_check
from rolls.threads import Roll, awaits_reveal
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal


@operation
def note(act: Act, entry: Entry, label: str, text: str) -> None:
    """A story can be told at any time, even years later, so it stays in the roll's year."""
    if not act.seat.is_gm:
        in_hand(act.seat, entry.about or 0)
    if isinstance(entry.fact, Noted):
        raise Refusal("Add the note to the entry that this one is about.")
    act.log(Noted(label=label, text=text), about=entry.about, parent=entry, year=entry.year)


@operation
def flag(act: Act, entry: Entry) -> None:
    roll = Roll(_unsettled(act, entry))
    in_hand(act.seat, entry.about or 0)
    if not roll.is_flagged:
        _follow(act, roll.line, Flagged())


@operation
def check_from(act: Act, entry: Entry) -> None:
    """Give the check that a roll or a motive didn't earn by itself."""
    line = _unsettled(act, entry)
    match line.fact:
        case Rolled() if Roll(line).can_be_checked:
            stat, outcome = line.fact.stat, line.fact.outcome
        case Invoked() if not line.following(CheckChanged):
            stat, outcome = line.fact.stat, Outcome.SUCCESS
        case _:
            raise Refusal("That has no check left to give.")
    knight = in_hand(act.seat, entry.about or 0)
    sheet, checks = sheet_of(knight), act.campaign.rules.checks
    stat, mark = checks.given(sheet, stat, outcome)
    given = CheckChanged(text=f"{stat}: {checks.describe(mark)} given")
    give_check(act, _follow(act, line, given), knight, sheet, stat, mark)


@operation
def remove_check_from(act: Act, entry: Entry) -> None:
    line = _unsettled(act, entry)
    checks = list(unsettled_checks(in_hand(act.seat, entry.about or 0)).filter(entry=entry))
    if not (checks and isinstance(line.fact, Judged) and line.fact.earned):
        raise Refusal("That has no check left to remove.")
    removed = CheckChanged(text=f"{line.fact.earned.stat}: this {line.fact.earned.words} removed")
    act.change_all(_follow(act, line, removed), checks, present=False)


@operation
def award_glory_from(act: Act, entry: Entry, amount: int) -> None:
    roll = Roll(_unsettled(act, entry))
    if not (roll.counts and roll.fact.by_knight):
        raise Refusal("Glory comes only from a knight's open roll, made in earnest.")
    knight = in_hand(act.seat, entry.about or 0)
    fact = Awarded(
        tally="glory",
        amount=amount,
        to=(knight.name,),
        reason=f"{roll.fact.stat}, {roll.final.outcome}",
        relies_on=(roll.spend.entry.number,) if roll.spend else (),
    )
    add_to(act, _follow(act, roll.line, fact), knight, "glory", amount, fact.reason)


@operation
def reveal(act: Act, entry: Entry) -> None:
    """Copy a secret to the table's log. Only now does a roll leave its check."""
    line = _unsettled(act, entry)
    if not awaits_reveal(line):
        raise Refusal("That is no secret.")
    fact = line.fact.model_copy(update={"relies_on": (*line.fact.relies_on, entry.number)})
    where = {"adventure": entry.adventure, "year": entry.year}
    character = find_character(act.campaign.pk, entry.about)
    if isinstance(fact, Rolled) and character:
        told = log_with_check(act, Roller.of(character), fact, **where)
    else:
        told = act.log(fact, about=entry.about, adventure=entry.adventure, year=entry.year)
    _follow(act, line, Revealed(number=told.number))


def _unsettled(act: Act, entry: Entry) -> Line:
    line = line_of(entry)
    refuse_if_settled(act.campaign, line)
    return line


def _follow(act: Act, line: Line, fact: Fact) -> Entry:
    return act.log(fact, about=line.entry.about, parent=line.entry, year=line.entry.year)
