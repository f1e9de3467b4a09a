"""What follows from a sheet: derived values, ideals, and arms in hand."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from campaign.fragments import fragment
from characters.holdings import Armoury, Wielded, armoury_of
from characters.layout import scores_of
from characters.models import Character, Wound, wounds_of
from rulebook.fights.rounds import Round
from rulebook.ideals import Progress
from rulebook.rules import Rules
from rulebook.sheet import Kind, Sheet

BEST_SKILLS = 8


@dataclass(frozen=True)
class Standing:
    rules: Rules
    character: Character
    sheet: Sheet

    @cached_property
    def derived(self) -> dict[str, int | str]:
        return self.rules.derived(self.sheet, self.character.faith)

    @cached_property
    def figures(self) -> dict[str, int]:
        """The derived values that are plain numbers."""
        return {name: value for name, value in self.derived.items() if isinstance(value, int)}

    @property
    def hit_points(self) -> int:
        return self.figures.get("Hit points", 0)

    @cached_property
    def wounds(self) -> list[Wound]:
        return wounds_of(self.character.pk)

    @property
    def hit_points_left(self) -> int:
        return self.hit_points - sum(wound.points for wound in self.wounds)

    @property
    def is_unconscious(self) -> bool:
        return bool(self.wounds) and self._round.is_out(self.hit_points_left, self.figures)

    @property
    def needs_chirurgery(self) -> bool:
        return any(wound.needs_chirurgery for wound in self.wounds)

    @property
    def is_dying(self) -> bool:
        return bool(self.wounds) and self._round.is_dying(self.hit_points_left, self.figures)

    @property
    def _round(self) -> Round:
        return self.rules.preset.fighting.round

    @property
    def health(self) -> SafeString:
        state = "dying" if self.is_dying else "unconscious" if self.is_unconscious else ""
        if not state and self.rules.preset.winter.aging.bedridden_by(self.sheet):
            state = "bedridden"
        return fragment(
            "characters/hit_points.html",
            left=self.hit_points_left,
            most=self.hit_points,
            state=state if self.character.died is None else "",
        )

    @cached_property
    def armoury(self) -> Armoury:
        return armoury_of(
            self.rules, self.character, self.sheet, str(self.derived.get("Damage", ""))
        )

    @property
    def in_arms(self) -> SafeString:
        return self._in_arms(self.armoury.weapons)

    @property
    def defences(self) -> SafeString:
        """For a page that lists the weapons itself."""
        return self._in_arms(())

    def _in_arms(self, weapons: tuple[Wielded, ...]) -> SafeString:
        return fragment(
            "characters/in_arms.html",
            derived=tuple(self.derived.items()),
            armour=self.armoury.armour,
            shield=self.armoury.shield,
            weapons=weapons,
        )

    @property
    def ideals(self) -> tuple[Progress, ...]:
        if not self.character.is_knight:
            return ()
        return self.rules.preset.ideals.progress(self.sheet, self.character.faith)

    @property
    def virtues(self) -> tuple[str, ...]:
        return self.rules.preset.ideals.virtues(self.character.faith)

    @cached_property
    def to_next_level(self) -> int:
        return self.rules.preset.glory.to_next_level(self.character.glory, self.character.rewarded)

    @property
    def through_the_level(self) -> float:
        """From 0 to 1."""
        return round(max(1 - self.to_next_level / self.rules.preset.glory.each_level, 0), 3)

    @property
    def background(self) -> tuple[str, ...]:
        who = self.character
        life = f"Born {who.birth_year}" if who.died is None else f"{who.birth_year}–{who.died}"
        parts = (
            life,
            who.rank,
            who.culture,
            who.faith,
            who.homeland and f"of {who.homeland}",
            who.lord and f"sworn to {who.lord}",
            who.reputation and f"Reputation {who.reputation}",
            who.status and f"Status {who.status}",
        )
        return tuple(str(part) for part in parts if part)

    @property
    def short_block(self) -> dict[str, list[tuple[str, int]]]:
        """The stats that a GM is likely to want at a glance."""
        skills = sorted(scores_of(self.sheet, Kind.COMBAT, Kind.SKILL), key=lambda each: -each[1])
        motives = sorted(scores_of(self.sheet, Kind.TRAIT, Kind.PASSION), key=lambda each: -each[1])
        return {
            "Attributes": scores_of(self.sheet, Kind.ATTRIBUTE),
            "Skills": skills[:BEST_SKILLS],
            "Moved by": [each for each in motives if each[1] > 10][:BEST_SKILLS],
        }
