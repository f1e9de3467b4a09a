"""Gives a round its dice: those already in its threads, and new ones through `cast`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.access import controls
from campaign.journal import Act
from campaign.journal.threads import Line
from campaign.models import Entry
from rolls.facts.fights import Reckoned, Squared, Worked
from rolls.facts.rolls import Modifier, Rolled
from rolls.fights.arming import Armed
from rolls.fights.exchanges import basis_of
from rolls.levels import Aim
from rolls.operations.casting import cast
from rolls.threads import Roll
from rulebook.dice import Dice
from rulebook.fights.combatants import Combatant
from rulebook.fights.reckoning import Reckoning, Rulings, Trial
from rulebook.outcomes import Result

ANY_ROLL, NO_ROLL = "", None


class Dealer:
    """A request holds one handful of typed dice, so a round made by hand stops at each roll."""

    def __init__(
        self,
        act: Act,
        struck: Line,
        squared: Line,
        armed: Mapping[int, Armed],
        *,
        typed_for: str | None = NO_ROLL,
        may_wait: bool = True,
    ) -> None:
        """Typed faces are spent only on a roll whose key starts with `typed_for`."""
        self.act, self.struck, self.squared, self.armed = act, struck, squared, armed
        self.typed_for, self.may_wait = typed_for, may_wait
        self.combatants: Sequence[Combatant] = squared.fact_as(Squared).combatants
        lines = [*struck.following(Rolled), *squared.following(Rolled)]
        self.rolls = {roll.fact.part: roll for roll in map(Roll, lines)}
        worked = [line.fact_as(Worked) for line in squared.following(Worked)]
        self.throws = dict(worked[-1].throws) if worked else {}
        self.typed = bool(worked) and worked[-1].typed
        self.used: list[Roll] = []

    def test(self, trial: Trial) -> Result | None:
        if trial.key not in self.rolls:
            if (by_hand := self._by_hand(trial.key, trial.who)) is None:
                return None
            armed = self.armed[trial.who]
            given = (Modifier(name=name, amount=amount) for name, amount in trial.modifiers)
            aim = Aim(trial.stat, trial.score, (*armed.roller.moods_on(trial.stat), *given))
            parent = (self.squared if armed.fighter.is_veiled else self.struck).entry
            entry = cast(
                self.act, armed.roller, aim, parent=parent, by_hand=by_hand, part=trial.key
            )
            self.rolls[trial.key] = Roll(Line(entry))
        self.used.append(self.rolls[trial.key])
        return self.rolls[trial.key].final.result

    def throw(self, key: str, who: int, dice: Dice) -> Sequence[int] | None:
        # A hit that chips have made critical keeps its dice, and rolls only the extra ones.
        key = f"{key}:d{dice.sides}"
        faces = self.throws.get(key, ())
        if len(faces) < dice.count:
            if (by_hand := self._by_hand(key, who)) is None:
                return None
            # Whoever rolls by hand was asked for the whole handful.
            faces = () if by_hand else faces
            more, typed = self.act.throw(
                replace(dice, count=dice.count - len(faces)), by_hand=by_hand
            )
            self.throws[key], self.typed = (*faces, *more), self.typed or typed
        return self.throws[key][: dice.count]

    def play(self, rulings: Rulings | None = None) -> Reckoning:
        rules, (knight, *foes) = self.act.campaign.rules, self.combatants
        self.used = []
        return rules.preset.fighting.round.play(rules.style(), knight, foes, self, rulings)

    def log(self, reckoning: Reckoning, parent: Entry, *, afresh: bool = False) -> None:
        """The whole for the GMs, and for the table all but the veiled fighters' figures."""
        told, awaited = reckoning.consequences, reckoning.awaited
        whole = Worked(consequences=told, awaited=awaited, throws=self.throws, typed=self.typed)
        worked = self.act.log(whole, parent=self.squared.entry)
        veiled = {place for place, armed in self.armed.items() if armed.fighter.is_veiled}
        reckoned = Reckoned(
            consequences=tuple(
                replace(each, working="", points=0) if each.who in veiled else each for each in told
            ),
            awaited=replace(awaited, what="") if awaited and awaited.who in veiled else awaited,
            basis=basis_of(roll for roll in self.used if not roll.line.entry.is_secret),
            # Once a round is applied, no roll that it came of can be undone on its own.
            relies_on=basis_of(
                roll for roll in self.used if roll.line.entry.is_secret or not self.may_wait
            ),
            worked=worked.number,
            typed=self.typed,
            afresh=afresh,
        )
        self.act.log(reckoned, parent=parent)

    def _by_hand(self, key: str, who: int) -> bool | None:
        """Whether a roll takes the typed faces, or None if the round must wait for it."""
        character = self.armed[who].fighter.character
        if not self.may_wait:
            return False
        if not controls(self.act.seat, character):
            if not character.seat_id:
                return None if self.act.campaign.rules.options.foes_by_hand else False
            # Another player's knight isn't drawn in until that player has rolled for them.
            has_rolled = any(each.line.entry.about == character.pk for each in self.rolls.values())
            return False if has_rolled else None
        if not self.act.actor.typed:
            return False
        if self.typed_for is None or not key.startswith(self.typed_for):
            return None
        self.typed_for = NO_ROLL
        return True
