"""All that a preset says about fights, and what each preset says."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.dice import Dice
from rulebook.fights.combatants import Arm, Knack
from rulebook.fights.d20 import D20Round
from rulebook.fights.healing import Dose, Healing
from rulebook.fights.rounds import Round
from rulebook.fights.three_d6 import ThreeD6Round
from rulebook.house_rules import Figure
from rulebook.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Spoils:
    base: Annotated[int, Figure("Glory for any beaten foe")] = 10
    one_per: Annotated[int, Figure("And 1 for each of the foe’s Glory", 1, 100_000)] = 50
    most: Annotated[int, Figure("At most", most=10_000)] = 250

    def glory(self, foes_glory: int) -> int:
        return min(self.base + foes_glory // self.one_per, self.most)


@dataclass(frozen=True, kw_only=True)
class Fighting:
    d20: Annotated[D20Round | None, Figure("A round")] = None
    three_d6: Annotated[ThreeD6Round | None, Figure("A round")] = None
    knacks: Annotated[Mapping[str, Knack] | None, Figure("Weapons’ own rules", extensible=True)] = (
        None
    )
    mail: Annotated[str, Figure("Armour is mail if its name holds")] = "mail"
    bare_hands: Annotated[Dice, Figure("Damage with bare hands", -10, 100)]
    healing: Annotated[Healing, Figure("Healing")]
    spoils: Annotated[Spoils | None, Figure("Glory for beaten foes")] = None

    @property
    def round(self) -> Round:
        played = self.d20 or self.three_d6
        assert played
        return played

    def knack(self, weapon: str, skill: str) -> Knack:
        """By the weapon's name, or else its skill's, so that an heirloom is still a sword."""
        known = {name.casefold(): knack for name, knack in (self.knacks or {}).items()}
        return known.get(weapon.casefold()) or known.get(skill.casefold()) or Knack()

    def is_mail(self, armour: str) -> bool:
        return self.mail.casefold() in armour.casefold()

    def unarmed(self, sheet: Sheet) -> Arm:
        skill = "Brawling" if "Brawling" in sheet else self.round.deftness
        return Arm(
            name="Fist",
            skill=skill,
            score=sheet.score(skill),
            damage=self.bare_hands,
            is_weapon=False,
        )

    def healing_rate(self, derived: Mapping[str, int]) -> int:
        return derived.get("Healing rate", 0) if self.healing.rate is None else self.healing.rate


_FLAIL = Knack(against_mail=1, ignores_shields=True, hits_wielder=True)
_BY_THE_DICE = Healing(success=Dose(dice=Dice(1, 3)), critical=Dose(dice=Dice(1, 3, 3)))

FIFTH_FIGHTING = Fighting(
    d20=D20Round(critical_times=2, critical_dice=0, ties_hit=False, major_wound_fells=False),
    knacks={
        "Sword": Knack(is_sword=True),
        "Mace": Knack(against_mail=1),
        "Flail": _FLAIL,
        "Warflail": _FLAIL,
    },
    bare_hands=Dice(1),
    healing=_BY_THE_DICE,
    spoils=Spoils(),
)
SIXTH_FIGHTING = replace(
    FIFTH_FIGHTING,
    d20=D20Round(critical_times=1, critical_dice=4, ties_hit=True, major_wound_fells=True),
    healing=Healing(success=Dose(rates=1), critical=Dose(rates=2)),
)
GURPS_FIGHTING = Fighting(
    three_d6=ThreeD6Round(), bare_hands=Dice(1, 6, -2), healing=replace(_BY_THE_DICE, rate=3)
)
