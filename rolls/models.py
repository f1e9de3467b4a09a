from collections.abc import Sequence, Set
from copy import copy
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from typing_extensions import TypedDict  # Before Python 3.12, pydantic can read only this one.

from campaign import limits
from campaign.models import Adventure, Entry, Journaled
from characters.models import Character
from rulebook.fights.combatants import Tactic
from rulebook.passions import Mood
from rulebook.refusal import Refusal


class Call(Journaled):
    """Marks a request or contest as waiting for one roll, so that pages can find it quickly.

    The thread itself is the authority on who has yet to answer.
    """

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, "+", db_index=False)
    root = models.PositiveIntegerField()
    place = models.PositiveSmallIntegerField()
    present = models.BooleanField(default=True)

    journaled = ("present",)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "root"], condition=Q(present=True), name="open_calls"),
        ]


class Effect(Journaled):
    """A mood that a character is in. It enters their rolls by name until it ends."""

    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    adventure = models.ForeignKey(Adventure, models.RESTRICT, "+", null=True, db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, "+", db_index=False)
    number = models.PositiveIntegerField()  # The entry's, which every roll that it modifies names.
    name = models.CharField(max_length=40)
    modifier = models.SmallIntegerField()
    stat = models.CharField(max_length=200, blank=True)
    then = models.CharField(max_length=40, blank=True)
    present = models.BooleanField(default=True)

    journaled = ("present",)
    campaign_path = "character__campaign"

    class Meta:
        indexes = [
            models.Index(fields=["character"], condition=Q(present=True), name="lasting_effects"),
        ]

    @property
    def mood(self) -> Mood:
        return Mood(self.name, self.modifier, self.stat, self.then)

    @classmethod
    def verify_restored(cls, rows: Sequence[Self], fields: Set[str]) -> None:
        """A mood that has been brought back mustn't add to a later one of its name."""
        lasting = cls._default_manager.filter(present=True)
        for row in rows:
            if (
                row.present
                and lasting.filter(character=row.character_id, name=row.name).count() > 1
            ):
                raise Refusal(
                    f"That brings back “{row.name}” for {row.character}. First end the later one."
                )


class Fight(Journaled):
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, "+", db_index=False)
    adventure = models.ForeignKey(Adventure, models.RESTRICT, "+", null=True, db_index=False)
    year = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField()  # The entry's that began it, by which others name it.
    title = models.CharField(max_length=limits.NAME)
    is_open = models.BooleanField(default=True)
    present = models.BooleanField(default=True)

    journaled = ("is_open", "present")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="fights_are_numbered"),
        ]
        indexes = [models.Index(fields=["campaign", "year"], name="fights_by_year")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("fight", args=[self.campaign_id, self.number])


class _Stance(TypedDict, total=False):
    tactic: Tactic
    mounted: bool
    broken: list[str]
    down_in: int
    rearming_in: int


class BeforeBlows(TypedDict):
    """The latest round whose blows changed a fighter's stance, and what they changed, as it was."""

    round: int
    stance: _Stance


class Fighter(Journaled):
    """A character's part in one fight. Entries and other fighters name them by their place."""

    fight = models.ForeignKey(Fight, models.CASCADE, "+", db_index=False)
    place = models.PositiveSmallIntegerField()
    character = models.ForeignKey(Character, models.CASCADE, "+", db_index=False)
    is_foe = models.BooleanField()
    against = models.JSONField(default=list)  # A knight's foes. A foe's knights follow from these.
    weights = models.JSONField(default=dict)  # By an opponent's place, as text.
    weapon = models.CharField(max_length=limits.NAME, blank=True, default="")
    broken = models.JSONField(default=list)  # Weapons' names.
    tactic = models.CharField(max_length=10, default=Tactic.STRIKE.value)
    mounted = models.BooleanField(default=False)
    duels = models.BooleanField(default=False)
    shown = models.BooleanField(default=False)
    # The rounds in which they are getting up, and picking up a sword.
    down_in = models.PositiveIntegerField(default=0)
    rearming_in = models.PositiveIntegerField(default=0)
    out = models.BooleanField(default=False)
    before_blows = models.JSONField(null=True)
    present = models.BooleanField(default=True)

    journaled = (
        *("against", "weights", "weapon", "broken", "tactic", "mounted", "duels", "shown"),
        *("down_in", "rearming_in", "out", "before_blows", "present"),
    )
    campaign_path = "fight__campaign"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fight", "place"], name="fighters_have_places"),
        ]

    def __str__(self) -> str:
        return self.character.name

    def stance_before(self, round_: int) -> dict[str, Any]:
        """Whatever this round's blows have changed, as it was."""
        held = self.before_blows
        return dict(held["stance"]) if held and held["round"] == round_ else {}

    def entering(self, round_: int) -> Self:
        """As a round found them. Everyone swings at once, whichever knight's tap comes first."""
        earlier = copy(self)
        vars(earlier).update(self.stance_before(round_))
        return earlier

    @property
    def is_up(self) -> bool:
        return not self.out and self.character.died is None

    @property
    def is_veiled(self) -> bool:
        """Whether their numbers are for the GMs' eyes only."""
        return self.character.is_private and not self.shown


class Turn(Journaled):
    """Marks one knight's round, so that pages can find its thread quickly."""

    fight = models.ForeignKey(Fight, models.CASCADE, "+", db_index=False)
    place = models.PositiveSmallIntegerField()
    round = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    applied = models.BooleanField(default=False)
    present = models.BooleanField(default=True)

    journaled = ("applied", "present")
    campaign_path = "fight__campaign"

    class Meta:
        indexes = [
            models.Index(fields=["fight", "place", "number"], name="turns_by_knight"),
            models.Index(fields=["fight", "round"], name="turns_by_round"),
        ]
