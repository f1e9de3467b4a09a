"""A stat's roll, and what can follow it."""

from enum import StrEnum
from typing import Annotated

from django.db.models import Q

from campaign.fact import Fact, Part
from campaign.facts import Said
from campaign.ids import IdOf
from campaign.models import Entry
from rulebook.checks import Mark
from rulebook.outcomes import Outcome, Result
from rulebook.styles import style_named
from rulebook.words import count, figure


class Modifier(Part):
    name: str
    amount: int
    mood: int | None = None
    """For a lasting effect, the number of the entry that began it."""


class Earned(Part):
    stat: str
    mark: Mark
    words: str


class Sequel(StrEnum):
    """What a roll leads to, once its outcome is final."""

    OPPOSITE = "opposite"
    INSPIRATION = "inspiration"
    SECOND_INSPIRATION = "second inspiration"
    REACTION = "reaction"
    FIRST_AID = "first aid"


class Judged(Fact):
    """An entry that gives a roll an outcome: by the dice, or by chips."""

    undoable = True

    who: str
    style: str
    outcome: Outcome
    rank: int
    wording: str = ""
    earned: Earned | None = None

    @property
    def result(self) -> Result:
        return Result(self.outcome, self.rank)

    @property
    def rank_in_words(self) -> str:
        return style_named(self.style).rank_in_words(self.result)


class Rolled(Judged):
    kind = "roll"
    template = "rolls/entries/roll.html"
    offers_template = "rolls/offers/roll.html"
    gm_template = "rolls/actions/roll.html"
    revealable = True

    stat: str
    score: int
    modifiers: tuple[Modifier, ...] = ()
    faces: tuple[int, ...]
    why: str
    typed: bool = False
    practice: bool = False
    solo: bool = False
    """A winter's solo. Like all that is played in winter, it is logged under the year to come."""
    by_knight: bool = True
    checkable: bool = True
    place: int | None = None
    """Which of the rolls that its parent called for this is."""
    sequel: Sequel | None = None
    target: str = ""
    """The opposite trait, the stat to be inspired, or whoever is given First Aid."""
    part: str = ""
    """Which of the rolls in a round of a fight this is."""
    wound: Annotated[int, IdOf("characters.wound")] | None = None

    @property
    def level(self) -> int:
        return self.score + sum(modifier.amount for modifier in self.modifiers)

    def headline(self) -> str:
        return f"{self.who} · {self.stat} {figure(self.level)} · {self.outcome.title()}"


class Veiled(Judged):
    """What the table is told of a hidden NPC's side of a contest. The roll is the GMs' secret."""

    kind = "veiled"
    template = "rolls/entries/veiled.html"

    place: int

    def headline(self) -> str:
        return f"{self.who} · {self.outcome.title()}"


class Spent(Judged):
    kind = "spend"
    template = "rolls/entries/spend.html"

    passion: str
    chips: int

    def headline(self) -> str:
        price = count(self.chips, "chip")
        return f"{self.who} spends {price} through {self.passion} for a {self.outcome}"


class Stirred(Said):
    """What a passion roll for inspiration came to."""

    kind = "stirred"
    undoable = True


class MoodEnded(Said):
    kind = "mood ended"
    undoable = True

    def built_on_by(self, entry: Entry) -> Q:
        # Brought back, the old mood would add to whatever has been stirred since.
        return Q(about=entry.about, kind=Stirred.kind)


class Noted(Fact):
    kind = "note"
    template = "rolls/entries/note.html"
    undoable = True

    label: str
    text: str

    def headline(self) -> str:
        return f"{self.label}: {self.text}"


class Flagged(Fact):
    kind = "flag"
    gm_template = "rolls/actions/flag.html"
    undoable = True

    def headline(self) -> str:
        return "Flagged as a mis-tap"


class Revealed(Fact):
    """Its parent, a secret, has been copied to the table's log."""

    kind = "reveal"

    number: int

    def headline(self) -> str:
        return f"Revealed to the table as #{self.number}"
