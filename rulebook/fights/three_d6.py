"""GURPS Pendragon's round: one good blow beats a foe, and only knights trade wounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from rulebook.dice import THREE_D6, Dice
from rulebook.fights.combatants import Combatant, Tactic
from rulebook.fights.reckoning import Harm, Modifiers, Tally, Trial
from rulebook.fights.rounds import Round
from rulebook.house_rules import Figure
from rulebook.outcomes import Outcome
from rulebook.styles import Style


@dataclass(frozen=True, kw_only=True)
class ThreeD6Round(Round):
    tactics = (Tactic.STRIKE, Tactic.CHARGE)
    splits = False
    has_duels = True
    deftness = "DX"
    calls_on = ("DX", "HT")

    blocks: Annotated[int, Figure("Blocks in a round", most=10, hint="The rest are Dodges.")] = 1
    speed_divisor: Annotated[int, Figure("Turn order: DX + HT, divided by", 1, 20)] = 4
    order: Annotated[Dice, Figure("Turn order: the dice added", most=100)] = THREE_D6
    out_at: Annotated[int, Figure("Unconscious at this many hit points", most=20)] = 0
    dying_at: Annotated[
        int, Figure("Dying at", most=10, hint="This many times the full hit points, below 0.")
    ] = 1

    def is_dying(self, left: int, derived: Mapping[str, int]) -> bool:
        return left <= -self.dying_at * derived.get("Hit points", 0)

    def _out_below(self, derived: Mapping[str, int]) -> int:
        return self.out_at + 1

    def _modifiers(self, who: Combatant, against: int) -> Modifiers:
        return ()

    def _play(
        self, tally: Tally, style: Style, knight: Combatant, foes: Sequence[Combatant]
    ) -> None:
        target, *others = foes
        defended: list[int] = []
        if target.duels:
            for striker, victim in self._turns(tally, knight, target):
                if not tally.has(striker, Harm.OUT):
                    self._blow(tally, striker, victim, defended)
        elif self._beat(tally, knight, target) is not Outcome.CRITICAL:
            others.insert(0, target)
        for foe in others:
            if not tally.has(knight, Harm.OUT):
                self._blow(tally, foe, knight, defended)

    def _beat(self, tally: Tally, knight: Combatant, foe: Combatant) -> Outcome:
        outcome = self._attack(tally, knight, foe).outcome
        if outcome is Outcome.CRITICAL:
            tally.suffer(foe, Harm.OUT, "is beaten before striking a blow")
        elif outcome.succeeds:
            tally.suffer(foe, Harm.OUT, "is beaten, but still strikes")
        else:
            tally.say(foe, f"{foe.name} stays up")
        return outcome

    def _turns(self, tally: Tally, *pair: Combatant) -> list[tuple[Combatant, Combatant]]:
        """Who strikes whom, in order. The one who began the round wins a tie."""
        orders = []
        for who in pair:
            speed = (who.figure("DX") + who.figure("HT")) // self.speed_divisor
            rolled, working = tally.throw("", who, self.order, "turn order")
            orders.append((speed + rolled, f"Speed {speed} and {working} make {speed + rolled}"))
        first = int(orders[1][0] > orders[0][0])
        for place, word in ((first, "first"), (1 - first, "second")):
            tally.say(pair[place], f"{pair[place].name} goes {word}", orders[place][1])
        return [(pair[first], pair[1 - first]), (pair[1 - first], pair[first])]

    def _blow(
        self, tally: Tally, striker: Combatant, victim: Combatant, defended: list[int]
    ) -> None:
        """`defended` lists whoever has had to stop a blow this round, once for each."""
        outcome = self._attack(tally, striker, victim).outcome
        if not outcome.succeeds:
            tally.say(striker, f"{striker.name} misses {victim.name}")
            return
        if outcome is Outcome.CRITICAL:
            tally.say(striker, f"{striker.name} strikes a critical, which can’t be stopped")
        else:
            blocks = victim.shield is not None and defended.count(victim.place) < self.blocks
            defence = "Block" if blocks else "Dodge"
            defended.append(victim.place)
            key = f"{defence}:{victim.place}:{striker.place}"
            if tally.test(
                Trial(key, victim.place, defence, victim.figure(defence))
            ).outcome.succeeds:
                tally.say(victim, f"{victim.name} {defence.lower()}s {striker.name}’s blow")
                return
            tally.say(victim, f"{victim.name} fails to {defence.lower()} {striker.name}’s blow")
        self._hit(tally, striker, victim, striker.arm.damage)
