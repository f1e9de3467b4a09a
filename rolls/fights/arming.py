"""From a fighter's sheet and belongings to the plain values that a round is played with."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from characters.holdings import Wielded
from characters.models import Item
from characters.standing import Standing
from rolls.fights.melee import Melee
from rolls.levels import Roller
from rolls.models import Fighter
from rulebook.fights.combatants import Arm, Combatant, Facing, Tactic
from rulebook.rules import Rules

_HEALTH = ("Hit points", "Unconscious")
SHARE = "share_"
"""With an opponent's place, this names the weight of the skill's share against them."""


@dataclass(frozen=True)
class Armed:
    rules: Rules
    fighter: Fighter

    @cached_property
    def roller(self) -> Roller:
        return Roller.of(self.fighter.character)

    @cached_property
    def standing(self) -> Standing:
        return Standing(self.rules, self.fighter.character, self.roller.sheet)

    @property
    def hand_weapons(self) -> list[Wielded]:
        return [each for each in self._whole if not self._is_lance(each)]

    @property
    def lance(self) -> Wielded | None:
        lances = (each for each in self._whole if self._is_lance(each) and each.damage)
        return next(lances, None) if self.fighter.mounted else None

    @property
    def tactics(self) -> list[Tactic]:
        tactics = self.rules.preset.fighting.round.tactics
        return [each for each in tactics if each is not Tactic.CHARGE or self.lance]

    @property
    def tactic(self) -> Tactic:
        """What they do in a round that someone else begins."""
        chosen = Tactic(self.fighter.tactic)
        return chosen if chosen in self.tactics else Tactic.STRIKE

    def stance(self, opponents: Sequence[Fighter]) -> dict[str, Any]:
        """All that can be changed between rounds."""
        fighter, plain = self.fighter, ("tactic", "mounted", "duels", "shown", "out")
        return {
            **{field: getattr(fighter, field) for field in plain},
            **{f"{SHARE}{e.place}": fighter.weights.get(str(e.place), 1) for e in opponents},
            "weapon": self.arm(Tactic.STRIKE).name,
            "leaves": False,
        }

    def arm(self, tactic: Tactic) -> Arm:
        fighting, weapons = self.rules.preset.fighting, self.hand_weapons
        chosen = [each for each in weapons if each.name == self.fighter.weapon]
        weapon = self.lance if tactic is Tactic.CHARGE else next(iter(chosen or weapons), None)
        if not weapon:
            return fighting.unarmed(self.roller.sheet)
        return Arm(
            name=weapon.name,
            skill=weapon.skill or weapon.name,
            score=weapon.score or 0,
            damage=weapon.damage,
            knack=fighting.knack(weapon.name, weapon.skill),
        )

    def combatant(
        self,
        melee: Melee,
        opponents: Sequence[Fighter],
        round_: int,
        tactic: Tactic,
        modifier: int = 0,
    ) -> Combatant:
        fighter, standing, fighting = self.fighter, self.standing, self.rules.preset.fighting
        sheet, arm = self.roller.sheet, self.arm(tactic)
        worn = [item for item in standing.armoury.items if item.in_use]
        scores = {name: sheet.score(name) for name in fighting.round.calls_on if name in sheet}
        # Weights set against other opponents say nothing about these.
        weighed = fighter.weights.keys() == {str(each.place) for each in opponents}
        facing = (
            Facing(
                place=each.place,
                mounted=each.mounted,
                down=melee.is_due(each, each.down_in, round_),
                weight=fighter.weights[str(each.place)] if weighed else 1,
            )
            for each in opponents
        )
        return Combatant(
            place=fighter.place,
            name=fighter.character.name,
            arm=arm,
            figures=standing.figures | scores,
            hurt=standing.hit_points - standing.hit_points_left,
            armour=standing.armoury.armour,
            in_mail=any(
                item.kind == Item.Kind.ARMOUR and fighting.is_mail(item.name) for item in worn
            ),
            shield=(
                standing.armoury.shield
                if any(item.kind == Item.Kind.SHIELD for item in worn)
                else None
            ),
            facing=tuple(facing),
            tactic=tactic,
            mounted=fighter.mounted,
            down=melee.is_due(fighter, fighter.down_in, round_),
            fallen=melee.everyone[fighter.place].down_in == round_ + 1,
            rearming=melee.is_due(fighter, fighter.rearming_in, round_),
            duels=fighter.duels,
            mood=sum(mood.amount for mood in self.roller.moods_on(arm.skill)),
            modifier=modifier,
        )

    def as_hurt_now(self, who: Combatant, round_: int) -> Combatant:
        """Another knight's blow, First Aid or an edit may have come since a round was rolled."""
        standing = self.standing
        health = {name: n for name, n in standing.figures.items() if name in _HEALTH}
        return replace(
            who,
            figures=who.figures | health,
            hurt=standing.hit_points - standing.hit_points_left,
            fallen=self.fighter.down_in == round_ + 1,
        )

    @cached_property
    def _whole(self) -> list[Wielded]:
        """Of two lances, one is left when the other has broken."""
        broken, whole = Counter(self.fighter.broken), []
        for weapon in self.standing.armoury.weapons:
            broken[weapon.name] -= 1
            if broken[weapon.name] < 0:
                whole.append(weapon)
        return whole

    def _is_lance(self, weapon: Wielded) -> bool:
        known = self.rules.preset.gear.weapons.get(weapon.name)
        return known is not None and known.force == "horse"
