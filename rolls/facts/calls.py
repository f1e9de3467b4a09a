"""Rolls that the GM calls for. Each answer is a roll that follows in the same thread."""

from campaign.fact import Fact, Part
from campaign.ids import CharacterId


class Asked(Part):
    who: str
    stats: tuple[str, ...]
    modifier: int = 0
    character: CharacterId | None = None
    is_knight: bool = True
    score: int | None = None
    """In place of a character: a bare number to roll against."""

    @property
    def in_a_sentence(self) -> str:
        """A bare number has a description, and no name to keep its capital."""
        return self.who if self.score is None else self.who.lower()


class Meeting(Part):
    """An NPC whose reaction is to be rolled."""

    npc: str
    modifier: int = 0


class Called(Fact):
    template = "rolls/entries/call.html"
    offers_template = "rolls/offers/call.html"
    gm_template = "rolls/actions/call.html"
    undoable = True

    asked: tuple[Asked, ...]
    stakes: str = ""


class Requested(Called):
    kind = "request"

    one_for_all: bool = False
    meeting: Meeting | None = None

    def headline(self) -> str:
        stats = " or ".join(dict.fromkeys(stat for asked in self.asked for stat in asked.stats))
        if self.meeting:
            return f"{self.asked[0].who} may sway {self.meeting.npc} with {stats}"
        if self.one_for_all:
            return f"One knight rolls {stats} for the party"
        return f"The GM asks for {stats}"


class Contested(Called):
    kind = "contest"

    chances: tuple[int, int] | None = None
    """Each side's chance to win beforehand, in percent. None if it would betray a score."""
    gm_rolls_by_hand: bool = False

    def headline(self) -> str:
        first, second = self.asked
        return f"Contest: {first.who} against {second.in_a_sentence}"


class Withdrawn(Fact):
    kind = "withdrawn"
    undoable = True

    def headline(self) -> str:
        return "No more rolls are wanted"
