"""A campaign's rules: a preset, plus the options and figures that its GM has changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from rulebook.checks import Checks, Experience, Marks, Ticks
from rulebook.creation.steps import Creation, Step
from rulebook.derived import Derived
from rulebook.dice import DiceSource
from rulebook.fights.fighting import Fighting
from rulebook.foes import Foe, Template
from rulebook.gear import KNIGHTS_KIT, Gear, Kit
from rulebook.glory import CHIPS, Gain, Glory, gain_at
from rulebook.house_rules import Figure
from rulebook.house_rules.amending import amend
from rulebook.ideals import Ideals
from rulebook.money import Land
from rulebook.outcomes import Outcome
from rulebook.passions import Inspiration
from rulebook.refusal import Refusal
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind, Sheet
from rulebook.start import Start
from rulebook.styles import Style, style_named
from rulebook.winter.figures import Winter

_FROM_NOW_ON = "For knights made from now on."
_FIRST_THAT_FITS = "Each level takes the first rule that fits it."
_GAINS = f"{_FIRST_THAT_FITS} Level 1 comes with knighting, and pays only skill points."
_KINDS = {
    "attribute": (Kind.ATTRIBUTE,),
    "trait": (Kind.TRAIT,),
    "skill": (Kind.COMBAT, Kind.SKILL),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    style: str
    checks: Literal["marks", "experience"]
    chips: bool
    ticks: str = Ticks.CRITICALS.value
    settle_each_adventure: bool = False
    masters_fumble: bool = False
    always_hope: bool = False
    typed_dice: bool = True
    gm_rolls_foes: bool = False

    @property
    def foes_by_hand(self) -> bool:
        """Whether a round that a player begins waits for the GM's real dice."""
        return self.typed_dice and self.gm_rolls_foes


@dataclass(frozen=True, kw_only=True, eq=False)
class Preset:
    key: str
    title: str
    options: Options
    styles: tuple[str, ...]
    start: Annotated[Start, Figure("A new knight", hint=_FROM_NOW_ON)]
    creation: Annotated[Creation, Figure("The guided path")]
    derived: Annotated[Derived, Figure("Derived values")]
    ideals: Annotated[Ideals, Figure("Fame, faith and chivalry")]
    glory: Annotated[Glory, Figure("Glory")]
    advancement: Annotated[
        Mapping[str, Sequence[Gain]], Figure("Gains at Glory Levels", hint=_GAINS)
    ]
    """What each Glory Level brings besides chips, by the name of one unit of it."""
    chips: Annotated[Sequence[Gain], Figure("Chips at Glory Levels", hint=_FIRST_THAT_FITS)] = CHIPS
    land: Annotated[Land, Figure("Land")] = field(default_factory=Land)
    gear: Annotated[Gear, Figure("Weapons, armour and horses")]
    kit: Annotated[Kit, Figure("A new knight’s kit", hint=_FROM_NOW_ON)] = KNIGHTS_KIT
    influence: Annotated[
        tuple[str, ...],
        Figure(
            "Influence skills", hint="They can sway a reaction.", among="skill", may_be_empty=True
        ),
    ]
    fighting: Annotated[Fighting, Figure("Fights")]
    foes: Mapping[str, Template]
    winter: Annotated[Winter, Figure("Winter")]
    deep_fumbles: bool = False
    opposed_traits: bool = True
    """Whether a failed trait roll leads to the opposite trait."""
    everyone_rolls: bool = True
    """Whether several knights can each roll one request, or one must roll for them all."""
    inspiration: Inspiration | None = None
    wording: Mapping[Outcome, str] = field(default_factory=dict)

    def starting_sheet(self, dice: DiceSource) -> Sheet:
        return self.start.sheet(dice)

    def names_of(self, noun: str) -> Iterable[str]:
        """What a house rule can name, for each `among` of a mark."""
        gear = {"weapon": self.gear.weapons, "armour": self.gear.armour, "horse": self.gear.horses}
        if noun in gear:
            return gear[noun]
        sheet = self.starting_sheet(SeededDice(0))
        # No knight starts with Chivalry, but an ideal can ask for it.
        return (*sheet.names(), "Chivalry") if noun == "stat" else sheet.names(*_KINDS[noun])

    @cached_property
    def creation_steps(self) -> tuple[Step, ...]:
        return self.creation.steps(self.start, self.ideals)


@dataclass(frozen=True)
class Rules:
    preset: Preset
    options: Options

    @classmethod
    def of(
        cls, preset: Preset, house_rules: Mapping[str, Any] | None = None, /, **overrides: Any
    ) -> "Rules":
        """`house_rules` replaces the preset's figures, by key, and `overrides` its options."""
        options = replace(preset.options, **overrides)
        if options.style not in preset.styles:
            raise Refusal(f"{preset.title} isn't played with {options.style} dice.")
        return cls(amend(preset, house_rules).preset if house_rules else preset, options)

    def style(self, name: str = "") -> Style:
        """A player's chosen style, or the campaign's if they have none."""
        return style_named(
            name or self.options.style,
            masters_fumble=self.options.masters_fumble,
            always_hope=self.options.always_hope,
            deep_fumbles=self.preset.deep_fumbles,
        )

    @cached_property
    def checks(self) -> Checks:
        experience = Experience(Ticks(self.options.ticks), self.preset.opposed_traits)
        return {"marks": Marks(), "experience": experience}[self.options.checks]

    @property
    def settles_each_adventure(self) -> bool:
        """Experience always waits for winter. Only marks can be settled sooner."""
        return self.options.settle_each_adventure and self.checks.worth_glory

    def derived(self, sheet: Sheet, faith: str = "") -> dict[str, int | str]:
        """The derived values, with the bonuses of any ideals that the knight lives up to."""
        if not sheet.stats:
            return {}
        return self.preset.derived(sheet, self.preset.ideals.bonus(sheet, faith))

    def armour(self, sheet: Sheet, faith: str, worn: int) -> int:
        """What comes off every blow: the armour worn, and any that an ideal brings."""
        return worn + self.preset.ideals.bonus(sheet, faith).armour

    def foe(self, key: str) -> Foe:
        if key not in self.preset.foes:
            raise Refusal(f"There is no template called “{key}”.")
        # Any dice will do, since a template gives every score that it keeps.
        return self.preset.foes[key].cut_from(self.preset.starting_sheet(SeededDice(0)))

    def chips_at(self, level: int) -> int:
        return gain_at(self.preset.chips, level) if self.options.chips else 0
