"""Someone as they stand at the start of a round."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from rulebook.dice import Dice
from rulebook.house_rules import Figure


class Tactic(StrEnum):
    STRIKE = "strike"
    CHARGE = "charge"
    DEFEND = "defend"


@dataclass(frozen=True, kw_only=True)
class Knack:
    """A weapon's own rule. Its skill and damage are with the gear."""

    is_sword: Annotated[
        bool, Figure("Counts as a sword", hint="A fumble drops it, and nothing breaks it.")
    ] = False
    against_mail: Annotated[int, Figure("More d6 against mail", most=10)] = 0
    ignores_shields: Annotated[bool, Figure("Ignores shields")] = False
    hits_wielder: Annotated[bool, Figure("Hits its wielder on a result of 1")] = False


@dataclass(frozen=True, kw_only=True)
class Arm:
    """The weapon in hand."""

    name: str
    skill: str
    score: int
    damage: Dice | None
    knack: Knack = Knack()
    is_weapon: bool = True
    """Bare hands can't be dropped or broken."""


@dataclass(frozen=True, kw_only=True)
class Facing:
    """What anyone can see of an opponent, and the weight of the skill's share against them."""

    place: int
    mounted: bool = False
    down: bool = False
    weight: int = 1


@dataclass(frozen=True, kw_only=True)
class Combatant:
    place: int
    name: str
    arm: Arm
    figures: dict[str, int]
    """The derived values, and the scores that a round may call on, by name."""
    hurt: int = 0
    """The hit points already lost."""
    armour: int = 0
    in_mail: bool = False
    shield: int | None = None
    """What the shield stops, if there is one."""
    facing: tuple[Facing, ...] = ()
    tactic: Tactic = Tactic.STRIKE
    mounted: bool = False
    down: bool = False
    fallen: bool = False
    """Another knight has knocked them down in this same round, and nobody falls twice."""
    rearming: bool = False
    duels: bool = False
    """Takes turns with a knight, where lesser foes fall to one good blow."""
    mood: int = 0
    """What inspiration and the like add to the weapon's skill. The roller applies it."""
    modifier: int = 0

    def figure(self, name: str) -> int:
        return self.figures.get(name, 0)
