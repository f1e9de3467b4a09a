"""An adventure in brief. It is for reading out, so it holds no secret even for a GM."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet
from django.db.models.fields.json import KT

from campaign.facts import Undone
from campaign.journal.threads import Line, lines_of
from campaign.models import Adventure, Audience, Campaign, Entry
from campaign.prepared import prepared
from characters.facts import SettledCheck
from characters.models import Character, Check
from rolls.facts.adventures import AdventureClosed
from rolls.facts.rolls import Noted, Rolled, Spent
from rolls.forms.sheet import GMS_NOTES
from rolls.hauls import hauls_of
from rolls.threads import Roll
from rulebook.outcomes import Outcome
from rulebook.recaps import has_hardly_rolled, suggested_glory
from rulebook.words import count, figure
from winter.facts import WinterClosed

_MEMORABLE = {outcome.value for outcome in Outcome if outcome.memorable}


@dataclass(frozen=True)
class Moment:
    number: int
    text: str
    outcome: str = ""
    stories: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tale:
    """What the adventure's own entries tell."""

    rolls: Mapping[int | None, int]
    """How many each character made in earnest."""
    spends: tuple[Moment, ...]
    memorable: tuple[Moment, ...]
    complications: tuple[Moment, ...]


@dataclass(frozen=True)
class Part:
    """One knight's part in it."""

    knight: Character
    rolls: int
    checks: tuple[tuple[str, str], ...]
    worth: int | None


@dataclass(frozen=True)
class Recap:
    parts: list[Part]
    tale: Tale

    @property
    def quiet(self) -> list[Part]:
        rolls = [part.rolls for part in self.parts]
        return [part for part in self.parts if has_hardly_rolled(part.rolls, rolls)]

    @property
    def glory(self) -> tuple[int, int] | None:
        return suggested_glory([part.worth for part in self.parts if part.worth])


def recap_of(campaign: Campaign, adventure: Adventure) -> Recap:
    # Entries never change, so the tale stands until the adventure has another.
    key = f"tale:{adventure.pk}:{_latest(adventure.pk)[0][0]}"
    if (tale := cache.get(key)) is None:
        cache.set(key, tale := _tale_of(adventure))
    settled = _settled_worth(adventure)
    parts = []
    for haul in hauls_of(adventure, campaign.rules):
        pk = haul.knight.pk
        worth = (haul.worth or 0) + settled[pk]
        parts.append(Part(haul.knight, tale.rolls.get(pk, 0), haul.checks, worth or None))
    return Recap(parts, tale)


def _tale_of(adventure: Adventure) -> Tale:
    """Most rolls are only counted, so only the threads with something to tell are loaded."""
    rolls, telling = {}, set()
    for number, root, about, kind, outcome, practice in _outline(adventure.pk):
        if kind == Rolled.kind and not practice:
            rolls[number] = about
        if kind in (Spent.kind, Noted.kind, Undone.kind) or outcome in _MEMORABLE:
            telling.add(root)
    loaded = lines_of(adventure.campaign_id, telling)
    lines = [line for number, line in sorted(loaded.items()) if number == line.entry.number]
    undone = {line.entry.number for line in lines if not line.stands}
    counted = [Roll(line) for line in lines if line.stands and line.entry.number in rolls]
    return Tale(
        Counter(about for number, about in rolls.items() if number not in undone),
        tuple(_spend(roll, roll.spend) for roll in counted if roll.spend),
        tuple(_memorable(roll) for roll in counted if roll.final.outcome.memorable),
        tuple(moment for line in lines if line.stands for moment in _complication(line)),
    )


def _spend(roll: Roll, line: Line) -> Moment:
    rolled, spent = roll.fact, line.fact_as(Spent)
    text = (
        f"{spent.who} spent {count(spent.chips, 'chip')} through {spent.passion}, "
        f"and turned a {rolled.outcome} at {rolled.stat} into a {spent.outcome}"
    )
    return Moment(line.entry.number, text)


def _memorable(roll: Roll) -> Moment:
    fact = roll.fact
    lines = [*roll.line.following(Noted), *(roll.spend.following(Noted) if roll.spend else ())]
    notes = [line.fact_as(Noted) for line in lines]
    return Moment(
        roll.line.entry.number,
        f"{fact.who} · {fact.stat} {figure(fact.level)}{', with chips' if roll.spend else ''}",
        roll.final.outcome,
        tuple(note.headline() for note in notes if note.label not in GMS_NOTES),
    )


def _complication(line: Line) -> Iterator[Moment]:
    if isinstance(note := line.fact, Noted) and note.label in GMS_NOTES and line.parent:
        yield Moment(line.entry.number, line.parent.fact.headline(), stories=(note.headline(),))


def _settled_worth(adventure: Adventure) -> Counter[int]:
    """By knight, what the marks came to when they were settled. The scores have moved since."""
    settlers, knights = set(), {}
    for settler, number, knight in _settled_checks(adventure.pk):
        settlers.add(settler)
        knights[number] = knight
    worth: Counter[int] = Counter()
    entries = Entry.objects.filter(campaign=adventure.campaign_id, number__in=settlers)
    for entry in entries if settlers else ():
        for check in _checks_settled_by(entry):
            if earned := knights.keys() & check.earned_by:
                worth[knights[min(earned)]] += check.line.glory
    return worth


def _checks_settled_by(entry: Entry) -> list[SettledCheck]:
    match entry.fact:
        case AdventureClosed(shares=shares):
            return [check for share in shares for check in share.checks]
        case WinterClosed(reports=reports):
            return [check for report in reports for check in report.checks]
    return []


@prepared
def _latest(adventure: int) -> QuerySet[Entry, tuple[int]]:
    return Entry.objects.filter(adventure=adventure).order_by("-number").values_list("number")[:1]


@prepared
def _outline(adventure: int) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(adventure=adventure, audience=Audience.TABLE)
    return entries.values_list(
        "number", "root", "about", "kind", KT("data__outcome"), KT("data__practice")
    )


@prepared
def _settled_checks(adventure: int) -> QuerySet[Check, Any]:
    checks = Check.objects.filter(adventure=adventure, present=True, settled_by__isnull=False)
    return checks.values_list("settled_by", "entry__number", "character")
