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
from rulebook import chips
from rulebook.reactions import INFLUENCE
from rulebook.refusal import Refusal
from rulebook.rules import Rules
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
    roll, rules = Roll(Line(entry)), act.campaign.rules
    if not roll.sequel:
        return
    cheapest = min(chips.offers(roll.fact.outcome).values())
    could_spend = rules.options.chips and roller.character.chips >= cheapest
    if not (could_spend or _has_dice_to_type(act, roll)):
        _play_out(act, roller, Roll(line_of(entry)))


def go_on_once_moved(act: Act, roller: Roller, entry: Entry) -> None:
    """Chips move a roll only once, so to buy an outcome is to accept it."""
    roll = Roll(line_of(entry))
    if roll.sequel and not _has_dice_to_type(act, roll):
        _play_out(act, roller, roll)


def _has_dice_to_type(act: Act, roll: Roll) -> bool:
    # A reaction's dice are the GM's.
    theirs = act.seat.is_gm or roll.sequel is not Sequel.REACTION
    return bool(roll.fact.typed and theirs and next_dice(act.campaign.rules, roll))


def next_dice(rules: Rules, roll: Roll) -> str:
    """What is rolled once this roll is accepted, or "" if its sequel takes no dice."""
    outcome, inspiration = roll.final.outcome, rules.preset.inspiration
    match roll.sequel:
        case Sequel.OPPOSITE:
            return roll.fact.target
        case Sequel.REACTION:
            return "the reaction"
        case Sequel.FIRST_AID:
            dose = rules.preset.fighting.healing.dose(outcome)
            return str(dose.dice) if dose and dose.dice else ""
        case Sequel.INSPIRATION | Sequel.SECOND_INSPIRATION if inspiration:
            row = inspiration.row(outcome, second=roll.sequel is Sequel.SECOND_INSPIRATION)
            return f"{roll.fact.stat} again" if row.roll_again else ""
    return ""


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
    told = ". ".join(effects or ["Nothing comes of it"])
    stirred = Stirred(text=f"{roller.character} · {told}.", relies_on=relies_on)
    entry = act.log(stirred, about=roller.character.pk, parent=roll.line.entry)
    store_sheet(act, entry, sheet, moved)
    if mood:
        begin_mood(act, entry, roller, mood)


def _situation(roll: Roll) -> list[Modifier]:
    """A roll's modifiers besides its moods, which each roll works out afresh."""
    return [modifier for modifier in roll.fact.modifiers if not modifier.mood]
