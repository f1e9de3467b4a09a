"""One knight's round: striking, rolling what is left to roll, and applying it."""

from collections.abc import Sequence
from typing import Any

from campaign import limits
from campaign.access import controls, require_control
from campaign.journal import Act, operation
from campaign.journal.threads import Line, line_of
from campaign.journal.undo import refuse_if_settled
from campaign.models import Entry
from characters.models import Wound
from characters.operations.stats import store_sheet
from characters.queries import entries_that_wounded
from rolls.facts.fights import Applied, Side, Squared, Struck
from rolls.fights.arming import Armed
from rolls.fights.exchanges import Exchange, basis_of
from rolls.fights.melee import Melee
from rolls.models import Fight, Fighter, Turn
from rolls.operations.dealer import ANY_ROLL, Dealer
from rolls.operations.fights import fell_if_unconscious, melee_in_hand
from rulebook.fights.combatants import Combatant, Tactic
from rulebook.fights.reckoning import Consequence, Harm, Rulings
from rulebook.refusal import Refusal

_FELLING = (Harm.OUT, Harm.DYING)


@operation
def strike(
    act: Act,
    fight: Fight,
    place: int,
    tactic: Tactic = Tactic.STRIKE,
    foe: int | None = None,
    modifier: int = 0,
) -> None:
    """`foe` is the one to strike at first, or to engage if the knight faces no one."""
    melee = melee_in_hand(act, fight.number)
    knight = melee[place]
    require_control(act.seat, knight.character)
    round_, adventure = melee.next_round(knight), melee.fight.adventure
    foes = [each.entering(round_) for each in _foes_of(melee, knight, foe)]
    armed = {each.place: Armed(act.campaign.rules, each) for each in (knight, *foes)}
    if tactic not in armed[place].tactics:
        raise Refusal(f"{knight} can't {tactic} now.")

    sides = tuple(
        Side(
            place=each.place, name=str(each), character=each.character.seat_id and each.character_id
        )
        for each in (knight, *foes)
    )
    fact = Struck(began=fight.number, round=round_, sides=sides)
    struck = act.log(fact, adventure=adventure, folded=True)
    act.add(struck, Turn(fight=melee.fight, place=place, round=round_, number=struck.number))
    act.change(struck, knight, against=sorted({*knight.against, *(each.place for each in foes)}))
    combatants = (
        armed[place].combatant(melee, foes, round_, tactic, modifier),
        *(
            armed[each.place].combatant(
                melee, _facing(melee, each, round_), round_, armed[each.place].tactic
            )
            for each in foes
        ),
    )
    squared = act.log(Squared(combatants=combatants), adventure=adventure, secret=True, folded=True)
    dealer = Dealer(act, Line(struck), Line(squared), armed, typed_for="attack")
    dealer.log(dealer.play(), struck)


@operation
def roll_on(act: Act, entry: Entry) -> None:
    """Make the roll that a round has stopped at, and go on as far as it can.

    The first entry logged may be one of the GMs', so answer a player with the round itself.
    """
    exchange, melee = _pending(act, entry)
    if not exchange.awaited:
        raise Refusal("That round has all its dice.")
    if not controls(act.seat, melee.everyone[exchange.awaited.place].character):
        raise Refusal(f"That round is waiting for {exchange.awaited.name}.")
    dealer = _dealer(act, exchange, melee, typed_for=ANY_ROLL)
    dealer.log(dealer.play(), entry)


def reckon_again(act: Act, entry: Entry) -> None:
    """Chips have moved one of a round's rolls."""
    dealer = _dealer(act, *_pending(act, entry))
    dealer.log(dealer.play(), entry)


@operation
def apply_round(
    act: Act, entry: Entry, rulings: Rulings | None = None, seen: int | None = None
) -> None:
    """`seen` is the number of the reckoning that the GM was looking at.

    If the round now comes out differently, it is only worked out again, for the GM to look over.
    """
    exchange, melee = _pending(act, entry)
    if not (exchange.is_ready and exchange.current and exchange.worked):
        raise Refusal("That round still has dice to be rolled.")
    if seen not in (None, exchange.current.entry.number):
        raise Refusal("That round has changed since it was shown. Look it over again.")
    dealer = _dealer(act, exchange, melee)
    if not (reckoning := dealer.play()).comes_to(exchange.worked.consequences):
        dealer.log(reckoning, entry, afresh=True)
        return
    rulings = rulings or Rulings()
    changed = bool(rulings.wounds or rulings.waived)
    # Whoever falls does so of all their wounds, so none of those can then be undone on its own.
    falling = {each.who for each in reckoning.consequences if each.harm in _FELLING}
    fallen = [melee.everyone[place].character for place in (dealer.armed if changed else falling)]
    fact = Applied(
        began=exchange.fact.began,
        round=exchange.fact.round,
        changed=changed,
        relies_on=(*basis_of(exchange.rolls), *entries_that_wounded(fallen)),
    )
    applied = act.log(fact, parent=entry)
    if changed or reckoning.consequences != exchange.worked.consequences:
        dealer.may_wait = False
        dealer.log(reckoning := dealer.play(rulings), applied)
    for who in dealer.combatants:
        armed = dealer.armed[who.place]
        own = [each for each in reckoning.consequences if each.who == who.place]
        _suffer(act, applied, armed, who, own, fact.round)
        spared = Consequence(who=who.place, says="", harm=Harm.OUT).key in rulings.waived
        if not spared and any(each.harm is Harm.STAT_LOSS for each in own):
            fell_if_unconscious(act, applied, armed.fighter.character)
    act.change(applied, melee.turns[exchange.fact.sides[0].place], applied=True)


def _foes_of(melee: Melee, knight: Fighter, first: int | None) -> list[Fighter]:
    if knight.is_foe:
        raise Refusal(f"{knight} strikes in the rounds of the knights who face them.")
    if not knight.is_up:
        raise Refusal(f"{knight} is out of the fight.")
    if any(turn.place == knight.place for turn in melee.pending):
        raise Refusal(f"{knight} has struck, and the GM has yet to apply it.")
    foes = melee.opponents(knight)
    if first is not None:
        chosen = melee[first]
        if not (chosen.is_foe and chosen.is_up) or (foes and chosen not in foes):
            raise Refusal(f"{knight} doesn't face {chosen}.")
        foes = [chosen, *(each for each in foes if each != chosen)]
    if not foes:
        raise Refusal(f"{knight} faces no one. Pick a foe.")
    return foes


def _facing(melee: Melee, foe: Fighter, round_: int) -> list[Fighter]:
    """A foe's skill stays split for the whole round, even if a knight has fallen in it."""
    fought = {turn.place for turn in melee.turns.values() if turn.round == round_}
    paired = (each for each in melee.knights if foe.place in each.against)
    return [each.entering(round_) for each in paired if each.is_up or each.place in fought]


def _pending(act: Act, entry: Entry) -> tuple[Exchange, Melee]:
    exchange = Exchange(line_of(entry))
    refuse_if_settled(act.campaign, exchange.line)
    if exchange.applied:
        raise Refusal("That round has been applied.")
    return exchange, melee_in_hand(act, exchange.fact.began)


def _dealer(act: Act, exchange: Exchange, melee: Melee, **manner: Any) -> Dealer:
    places = (side.place for side in exchange.fact.sides)
    armed = {place: Armed(act.campaign.rules, melee.everyone[place]) for place in places}
    dealer = Dealer(act, exchange.line, exchange.squared, armed, **manner)
    dealer.combatants = [
        armed[each.place].as_hurt_now(each, exchange.fact.round) for each in dealer.combatants
    ]
    return dealer


def _suffer(
    act: Act,
    entry: Entry,
    armed: Armed,
    who: Combatant,
    consequences: Sequence[Consequence],
    round_: int,
) -> None:
    fighter, wounds, losses = armed.fighter, [], dict[str, int]()
    # A charge takes a run-up, so it is made once.
    changes: dict[str, Any] = {"tactic": Tactic.STRIKE.value} if who.tactic is Tactic.CHARGE else {}
    grave = {each.blow for each in consequences if each.harm is Harm.MAJOR_WOUND and each.detail}
    for each in consequences:
        match each.harm:
            case Harm.WOUND if each.points:
                wounds.append(
                    Wound(
                        character=fighter.character,
                        cause=each.detail[: 2 * limits.NAME],
                        points=each.points,
                        needs_chirurgery=each.blow in grave,
                    )
                )
            case Harm.STAT_LOSS:
                losses[each.detail] = losses.get(each.detail, 0) - each.points
            case Harm.DOWN:
                changes |= {"down_in": round_ + 1, "mounted": False}
            case Harm.OUT | Harm.DYING:
                changes["out"] = True
            case Harm.DROPPED:
                changes["rearming_in"] = round_ + 1
            case Harm.BROKEN if "broken" not in fighter.stance_before(round_):
                changes["broken"] = [*fighter.broken, who.arm.name]
    if wounds:
        act.add(entry, *wounds)
    if losses and (sheet := armed.roller.sheet).stats:
        store_sheet(act, entry, sheet, sheet.moved(losses))
    if was := {field: getattr(fighter, field) for field in changes.keys() - {"out"}}:
        changes["before_blows"] = {"round": round_, "stance": was | fighter.stance_before(round_)}
    act.change(entry, fighter, **changes)
