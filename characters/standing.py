"""What follows from a sheet: derived values, ideals, and arms in hand."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from campaign.fragments import fragment
from characters.holdings import Armoury, armoury_of
from characters.layout import scores_of
from characters.models import Character, Wound, wounds_of
from rulebook.glory import GLORY_PER_LEVEL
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

    @property
    def hit_points(self) -> int:
        return int(self.derived.get("Hit points", 0))

    @cached_property
    def wounds(self) -> list[Wound]:
        return wounds_of(self.character.pk)

    @property
    def hit_points_left(self) -> int:
        return self.hit_points - sum(wound.points for wound in self.wounds)

    @property
    def health(self) -> SafeString:
        return fragment(
            "characters/hit_points.html", left=self.hit_points_left, most=self.hit_points
        )

    @cached_property
    def armoury(self) -> Armoury:
        return armoury_of(
            self.rules, self.character, self.sheet, str(self.derived.get("Damage", ""))
        )

    @property
    def in_arms(self) -> SafeString:
        armoury = self.armoury
        return fragment(
            "characters/in_arms.html",
            derived=tuple(self.derived.items()),
            armour=armoury.armour,
            shield=armoury.shield,
            weapons=armoury.weapons,
        )

    @property
    def ideals(self) -> tuple[Progress, ...]:
        if not self.character.is_knight:
            return ()
        return self.rules.preset.ideals.progress(self.sheet, self.character.faith)

    @property
    def virtues(self) -> tuple[str, ...]:
        return self.rules.preset.ideals.virtues(self.character.faith)

    @property
    def past_the_thousand(self) -> int:
        return self.character.glory % GLORY_PER_LEVEL

    @property
    def to_next_thousand(self) -> int:
        return GLORY_PER_LEVEL - self.past_the_thousand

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
