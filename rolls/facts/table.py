"""What happens at the table besides a stat's roll."""

from campaign.fact import Fact, Part
from rolls.facts.rolls import Modifier
from rulebook import passive
from rulebook.reactions import BASE_LEVEL, Reaction
from rulebook.words import figure


class Invoked(Fact):
    kind = "invoke"
    template = "rolls/entries/invoke.html"
    gm_template = "rolls/actions/invoke.html"
    undoable = True

    who: str
    stat: str
    score: int
    motive: str = ""
    by_knight: bool = True

    def headline(self) -> str:
        return f"{self.who} acts on {self.stat} {self.score}"


class Thrown(Fact):
    kind = "dice"
    template = "rolls/entries/dice.html"
    gm_template = "rolls/actions/reveal.html"
    undoable = True
    revealable = True

    who: str
    dice: str
    faces: tuple[int, ...]
    total: int
    purpose: str = ""
    typed: bool = False

    def headline(self) -> str:
        return f"{self.who} · {self.dice} · {figure(self.total)}"


class Noticing(Part):
    who: str
    score: int
    modifiers: tuple[Modifier, ...] = ()
    passes: bool


class PassiveRolled(Fact):
    kind = "passive"
    template = "rolls/entries/passive.html"
    gm_template = "rolls/actions/reveal.html"
    undoable = True
    revealable = True

    stat: str
    difficulty: int
    knights: tuple[Noticing, ...]

    def headline(self) -> str:
        return f"Passive {self.stat}, needing {passive.score_needed(self.difficulty)}"


class Reacted(Fact):
    kind = "reaction"
    template = "rolls/entries/reaction.html"
    gm_template = "rolls/actions/reveal.html"
    undoable = True
    revealable = True

    who: str
    npc: str
    modifiers: tuple[Modifier, ...] = ()
    faces: tuple[int, ...]
    reaction: Reaction
    typed: bool = False

    @property
    def level(self) -> int:
        return BASE_LEVEL + sum(modifier.amount for modifier in self.modifiers)

    def headline(self) -> str:
        return f"{self.npc} meets {self.who} · {self.reaction.capitalize()}"
