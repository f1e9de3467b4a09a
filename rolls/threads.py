"""Where a roll, a request or a contest stands, worked out from its thread alone."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.text import get_text_list

from campaign.fact import Fact
from campaign.journal.threads import Line
from characters.facts import Awarded, CheckChanged
from rolls.facts.calls import Asked, Called, Contested, Requested, Withdrawn
from rolls.facts.fights import Applied
from rolls.facts.rolls import Flagged, Judged, Revealed, Rolled, Sequel, Spent, Stirred, Veiled
from rolls.facts.table import Reacted
from rolls.facts.wounds import Aided, Rested
from rulebook.contests import decide
from rulebook.outcomes import Outcome
from rulebook.styles import style_named


@dataclass(frozen=True)
class Roll:
    line: Line

    @cached_property
    def fact(self) -> Rolled:
        return self.line.fact_as(Rolled)

    @cached_property
    def spend(self) -> Line | None:
        return next(iter(self.line.following(Spent)), None)

    @property
    def final(self) -> Judged:
        """The outcome that counts: the one bought with chips, if there is one."""
        return self.spend.fact_as(Spent) if self.spend else self.fact

    @property
    def counts(self) -> bool:
        """Whether anything can come of it."""
        return self.line.stands and not (self.fact.practice or self.line.entry.is_secret)

    @property
    def is_final(self) -> bool:
        """Something has been built on the outcome, so chips can no longer move it."""
        above = self.line.parent
        applied = above is not None and bool(above.following(Applied) or above.following(Rested))
        # First Aid that involves someone whose numbers are hidden takes effect at once.
        applied |= self.fact.wound is not None and self.fact.sequel is None
        return applied or self._followed_by(Rolled, Stirred, Reacted, Awarded, Aided)

    @property
    def sequel(self) -> Sequel | None:
        """What the roll leads to, if that is still to happen."""
        if not self.counts or self._followed_by(Rolled, Stirred, Reacted, Aided):
            return None
        if self.fact.sequel is Sequel.OPPOSITE and self.final.outcome is not Outcome.FAILURE:
            return None
        return self.fact.sequel

    @property
    def conduct(self) -> str:
        """How a roll of an opposed trait has the character act."""
        outcome, fact = self.final.outcome, self.fact
        if not fact.target or fact.wound or fact.sequel not in (Sequel.OPPOSITE, None):
            return ""
        if outcome.succeeds:
            return f"Acts on {fact.stat}."
        if outcome is Outcome.FUMBLE:
            return f"Acts on {fact.target}."
        return "" if fact.sequel else "Free to choose."

    @property
    def upshot(self) -> str:
        """What came of the roll, or what is still owed on it."""
        match self.sequel:
            case None:
                return self.conduct
            case Sequel.OPPOSITE:
                return f"{self.fact.target} is yet to be rolled."
            case Sequel.REACTION:
                return "The reaction is yet to be rolled."
        return "It has yet to take effect."

    @property
    def can_be_checked(self) -> bool:
        """Whether the GM has a check to give, because the dice gave none."""
        fact = self.fact
        unchecked = fact.earned is None and not self._followed_by(CheckChanged)
        return self.counts and fact.checkable and unchecked

    @property
    def is_flagged(self) -> bool:
        return self._followed_by(Flagged)

    def _followed_by(self, *kinds: type[Fact]) -> bool:
        return any(self.line.following(kind) for kind in kinds)


@dataclass(frozen=True)
class Summons:
    """A request or a contest."""

    line: Line

    @cached_property
    def fact(self) -> Called:
        return self.line.fact_as(Called)

    @cached_property
    def answers(self) -> dict[int | None, Judged]:
        """By place, the outcome that counts."""
        rolls = map(Roll, self.line.following(Rolled))
        veiled = (line.fact_as(Veiled) for line in self.line.following(Veiled))
        return {roll.fact.place: roll.final for roll in rolls} | {
            each.place: each for each in veiled
        }

    @property
    def one_for_all(self) -> bool:
        return isinstance(self.fact, Requested) and self.fact.one_for_all

    @cached_property
    def waiting(self) -> dict[int, Asked]:
        """By place, who has yet to answer."""
        answered = self.one_for_all and self.answers
        if answered or not self.line.stands or self.line.following(Withdrawn):
            return {}
        places = enumerate(self.fact.asked)
        return {place: asked for place, asked in places if place not in self.answers}

    @property
    def awaited(self) -> str:
        names = [asked.in_a_sentence for asked in self.waiting.values()]
        return str(get_text_list(names, "or" if self.one_for_all else "and"))

    @property
    def verdict(self) -> str:
        if self.one_for_all and self.answers:
            (answer,) = self.answers.values()
            return f"For the whole party: {answer.outcome}."
        if not isinstance(self.fact, Contested) or len(self.answers) < 2:
            return ""
        sides = [self.answers[place] for place in (0, 1)]
        verdict = decide(style_named(sides[0].style), sides[0].result, sides[1].result)
        if verdict.winner is None:
            return "A tie." if verdict.tie else "Both fail, and nobody wins."
        winner, loser = sides[verdict.winner], sides[1 - verdict.winner]
        partial = f" {loser.who} has a partial success." if verdict.partial else ""
        return f"{winner.who} wins.{partial}"


def awaits_reveal(line: Line) -> bool:
    secret = line.entry.is_secret and line.fact.revealable
    return secret and line.stands and not line.following(Revealed)
