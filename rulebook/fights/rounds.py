"""What every kind of round shares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from rulebook.dice import Dice
from rulebook.fights.combatants import Combatant, Tactic
from rulebook.fights.reckoning import (
    Harm,
    Modifiers,
    Reckoning,
    Rolls,
    Rulings,
    Tally,
    Trial,
    Unrolled,
    wound_key,
)
from rulebook.outcomes import Result
from rulebook.styles import Style
from rulebook.words import figure

RULED = "ruled"
"""The blow of a wound that the GM adds to a round."""


class Round(ABC):
    tactics: ClassVar[tuple[Tactic, ...]]
    splits: ClassVar[bool]
    """Whether a knight strikes at all their foes at once, or picks one."""
    has_duels: ClassVar[bool]
    deftness: ClassVar[str]
    """The attribute that bare hands roll."""
    calls_on: ClassVar[tuple[str, ...]]
    """The scores that a combatant's figures must hold, besides the derived values."""

    def play(
        self,
        style: Style,
        knight: Combatant,
        foes: Sequence[Combatant],
        rolls: Rolls,
        rulings: Rulings | None = None,
    ) -> Reckoning:
        """One knight's round against everyone who faces them."""
        tally = Tally(rolls, rulings or Rulings())
        try:
            self._play(tally, style, knight, foes)
            for each in (knight, *foes):
                if tally.rulings.wounds.get(wound_key(each.place, RULED)):
                    self._wound(tally, each, RULED, "The GM’s ruling", 0, "")
        except Unrolled as stop:
            return Reckoning(tuple(tally.told), stop.awaited)
        return Reckoning(tuple(tally.told))

    def modifiers(self, who: Combatant, against: int) -> Modifiers:
        """What bears on the weapon's skill against one opponent, besides moods."""
        every = (*self._modifiers(who, against), ("modifier", who.modifier))
        return tuple((name, amount) for name, amount in every if amount)

    def is_out(self, left: int, derived: Mapping[str, int]) -> bool:
        return left < self._out_below(derived)

    @abstractmethod
    def is_dying(self, left: int, derived: Mapping[str, int]) -> bool: ...

    @abstractmethod
    def _out_below(self, derived: Mapping[str, int]) -> int: ...

    @abstractmethod
    def _modifiers(self, who: Combatant, against: int) -> Modifiers: ...

    @abstractmethod
    def _play(
        self, tally: Tally, style: Style, knight: Combatant, foes: Sequence[Combatant]
    ) -> None: ...

    def _attack(self, tally: Tally, who: Combatant, other: Combatant) -> Result:
        key, modifiers = f"attack:{who.place}:{other.place}", self.modifiers(who, other.place)
        return tally.test(Trial(key, who.place, who.arm.skill, who.arm.score, modifiers))

    def _hit(
        self,
        tally: Tally,
        striker: Combatant,
        victim: Combatant,
        dice: Dice | None,
        notes: Sequence[str] = (),
        shield: int = 0,
        aimed_at: Combatant | None = None,
    ) -> tuple[str, int]:
        """Roll the damage and take off what stops it. Gives the blow, and its whole damage."""
        blow, weapon = f"{striker.place}>{victim.place}", striker.arm.name
        hits = f"{striker.name} hits {victim.name}"
        if aimed_at:
            # A flail can swing back from each of several foes, and each is a blow of its own.
            blow += f"<{aimed_at.place}"
            hits = f"The {weapon.lower()} swings back on {striker.name}"
        if dice:
            damage, working = tally.throw(blow, striker, dice, "damage")
            tally.say(striker, f"{hits} for {damage}", ", ".join((f"{weapon} {working}", *notes)))
        else:
            damage = 0
            tally.say(striker, f"{hits}, but the {weapon.lower()} has no damage: the GM gives it")
        points = damage - victim.armour - shield
        working = f"{damage} − {victim.armour} armour" + (f" − {shield} shield" if shield else "")
        cause = f"{striker.name}’s {weapon.lower()}"
        working += f" = {points}" if points >= 0 else " leaves nothing"
        self._wound(tally, victim, blow, cause, max(points, 0), working)
        return blow, damage

    def _wound(
        self, tally: Tally, who: Combatant, blow: str, cause: str, points: int, working: str
    ) -> int:
        """Gives the points that were really taken."""
        if not (points := tally.wound(who, blow, cause, points, working)):
            return 0
        left = tally.left(who)
        if self.is_out(left, who.figures) and not tally.has(who, Harm.OUT):
            below = f"{figure(left)} hit points, under {self._out_below(who.figures)}"
            tally.suffer(who, Harm.OUT, "falls unconscious", below)
        if self.is_dying(left, who.figures) and not tally.has(who, Harm.DYING):
            tally.suffer(who, Harm.DYING, "is dying, and only the GM can confirm a death")
        return points
