"""What a roll leads to: the opposite trait, a passion's effect, a reaction, or healing."""

from campaign.journal import Act, operation
from campaign.journal.threads import Line, line_of
from campaign.journal.undo import refuse_if_settled
from campaign.models import Entry
from characters.operations.stats import store_sheet
from characters.queries import in_hand
from rolls.facts.calls import Requested
from rolls.facts.rolls import Modifier, Sequel, Stirred
from rolls.levels import Roller, named
from rolls.operations.casting import cast
from rolls.operations.moods import begin_mood, mood_in_words
from rolls.operations.reactions import react
from rolls.operations.wounds import dress_wound
from rolls.threads import Roll
from rulebook.reactions import INFLUENCE
from rulebook.refusal import Refusal
from rulebook.words import signed


@operation
def go_on(act: Act, entry: Entry) -> None:
    """Accept a roll's outcome, and play out what it leads to."""
    roll = Roll(line_of(entry))
    refuse_if_settled(act.campaign, roll.line)
    if not roll.sequel:
        raise Refusal("Nothing more follows from that roll.")
    _play_out(act, Roller.of(in_hand(act.seat, entry.about or 0)), roll)


def go_on_unasked(act: Act, roller: Roller, entry: Entry) -> None:
    """Go straight on from a new roll, unless its player might spend chips or has dice to type."""
    roll = Roll(Line(entry))
    could_spend = act.campaign.rules.options.chips and roller.character.chips
    if roll.sequel and not could_spend and not (act.actor.typed and _takes_dice(act, roll)):
        _play_out(act, roller, Roll(line_of(entry)))


def _takes_dice(act: Act, roll: Roll) -> bool:
    inspiration = act.campaign.rules.preset.inspiration
    if inspiration and roll.sequel in (Sequel.INSPIRATION, Sequel.SECOND_INSPIRATION):
        second = roll.sequel is Sequel.SECOND_INSPIRATION
        return inspiration.row(roll.final.outcome, second=second).roll_again
    if roll.sequel is Sequel.FIRST_AID:
        dose = act.campaign.rules.preset.fighting.healing.dose(roll.final.outcome)
        return bool(dose and dose.dice)
    return True


def _play_out(act: Act, roller: Roller, roll: Roll) -> None:
    # The spend made the outcome that this builds on, so it can no longer be undone alone.
    relies_on = (roll.spend.entry.number,) if roll.spend else ()
    match roll.sequel:
        case Sequel.OPPOSITE:
            _roll_the_opposite(act, roller, roll, relies_on)
        case Sequel.REACTION:
            _roll_the_reaction(act, roller, roll, relies_on)
        case Sequel.FIRST_AID:
            dress_wound(act, roll, relies_on)
        case _:
            _stir(act, roller, roll, relies_on)


def _roll_the_opposite(act: Act, roller: Roller, roll: Roll, relies_on: tuple[int, ...]) -> None:
    flipped = [Modifier(name=each.name, amount=-each.amount) for each in _situation(roll)]
    aim = roller.aim(roll.fact.target, flipped)
    cast(act, roller, aim, parent=roll.line.entry, relies_on=relies_on, target=roll.fact.stat)


def _roll_the_reaction(act: Act, roller: Roller, roll: Roll, relies_on: tuple[int, ...]) -> None:
    meeting = roll.line.root.fact_as(Requested).meeting
    assert meeting
    influence = named(roll.fact.stat, INFLUENCE[roll.final.outcome])
    react(act, roller.character, meeting, influence, relies_on, parent=roll.line.entry)


def _stir(act: Act, roller: Roller, roll: Roll, relies_on: tuple[int, ...]) -> None:
    inspiration, fact, sheet = act.campaign.rules.preset.inspiration, roll.fact, roller.sheet
    assert inspiration
    row = inspiration.row(roll.final.outcome, second=roll.sequel is Sequel.SECOND_INSPIRATION)
    if row.roll_again:
        again = cast(
            act,
            roller,
            roller.aim(fact.stat, _situation(roll)),
            parent=roll.line.entry,
            relies_on=relies_on,
            sequel=Sequel.SECOND_INSPIRATION,
            target=fact.target,
        )
        go_on_unasked(act, roller, again)
        return
    mood = row.mood_for(fact.target, sheet.score(fact.target))
    moved = sheet.moved({fact.stat: row.passion_step})
    effects = [mood_in_words(mood)] if mood else []
    if step := moved.score(fact.stat) - sheet.score(fact.stat):
        effects.append(f"{fact.stat} {signed(step)}, to {moved.score(fact.stat)}")
    stirred = Stirred(text=". ".join(effects or ["Nothing comes of it"]) + ".", relies_on=relies_on)
    entry = act.log(stirred, about=roller.character.pk, parent=roll.line.entry)
    store_sheet(act, entry, sheet, moved)
    if mood:
        begin_mood(act, entry, roller, mood)


def _situation(roll: Roll) -> list[Modifier]:
    """A roll's modifiers besides its moods, which each roll works out afresh."""
    return [modifier for modifier in roll.fact.modifiers if not modifier.mood]
