from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.db.models.fields.json import KT

from campaign.access import controls
from campaign.journal.threads import Line, lines_of
from campaign.models import Audience, Campaign, Entry, Seat
from campaign.prepared import prepared
from characters.models import Character
from characters.queries import find_character
from rolls.facts.calls import Asked
from rolls.facts.rolls import Rolled
from rolls.levels import Roller, chance_at, chances, percent
from rolls.models import Call
from rolls.threads import Summons, awaits_reveal
from rulebook.contests import chances_to_win
from rulebook.refusal import Refusal

RECENT_ROLLS = 40
MOST_USED = 6


@dataclass(frozen=True)
class Way:
    """One button that answers a call."""

    stat: str
    level: int
    chance: int


@dataclass(frozen=True)
class Wanted:
    """A roll that someone has yet to make."""

    summons: Summons
    place: int
    asked: Asked
    ways: list[Way]


def open_summonses(campaign: int) -> list[Summons]:
    """The requests and contests that wait for anyone, oldest first."""
    roots = sorted({root for (root,) in _called_roots(campaign)})
    lines = lines_of(campaign, roots) if roots else {}
    return [summons for root in roots if (summons := Summons(lines[root])).waiting]


def wanted_of(
    seat: Seat, summonses: Sequence[Summons], loaded: Sequence[Roller] = (), *, only: bool = False
) -> list[Wanted]:
    """The waiting rolls that this seat can make: all, or `only` those of the rollers `loaded`."""
    rollers = {roller.character.pk: roller for roller in loaded}
    table = chances(seat.campaign.rules.style())
    wanted = []
    for summons in summonses:
        for place, asked in summons.waiting.items():
            roller = rollers.get(asked.character or 0)
            if not roller and only:
                continue
            if not roller and (character := find_character(seat.campaign_id, asked.character)):
                roller = Roller.of(character)
            if roller and controls(seat, roller.character):
                levels = {stat: roller.level(stat) for stat in roller.ways_to_roll(asked.stats)}
            elif asked.score is not None and seat.is_gm:
                levels = {asked.stats[0]: asked.score}
            else:
                continue
            ways = [
                Way(stat, level + asked.modifier, chance_at(table, level + asked.modifier))
                for stat, level in levels.items()
            ]
            wanted.append(Wanted(summons, place, asked, ways))
    return wanted


def contest_chances(campaign: Campaign, first: Asked, second: Asked) -> tuple[int, int]:
    levels = (_level(campaign, asked) + asked.modifier for asked in (first, second))
    ours, theirs = chances_to_win(campaign.rules.style(), *levels)
    return percent(ours), percent(theirs)


def unrevealed_rolls(entries: QuerySet[Entry]) -> list[Line]:
    """The knights' secret rolls among these entries that are neither revealed nor undone."""
    secret = [
        entry
        for entry in entries.filter(audience=Audience.GMS, kind=Rolled.kind).order_by("number")
        if isinstance(entry.fact, Rolled) and entry.fact.by_knight and not entry.fact.practice
    ]
    lines = lines_of(secret[0].campaign_id, [entry.root for entry in secret]) if secret else {}
    return [lines[entry.number] for entry in secret if awaits_reveal(lines[entry.number])]


def most_used(character: Character, as_of: int) -> list[str]:
    """The stats that a character has lately rolled most, where the whole table saw it."""
    tally = Counter(stat for (stat,) in _recent_stats(character.pk, as_of))
    return [stat for stat, _ in tally.most_common(MOST_USED)]


def _level(campaign: Campaign, asked: Asked) -> int:
    if asked.score is not None:
        return asked.score
    if not (character := find_character(campaign.pk, asked.character)):
        raise Refusal(f"{asked.who} is no longer in the campaign.")
    roller = Roller.of(character)
    if asked.stats[0] not in roller.sheet:
        raise Refusal(f"{asked.who} has no {asked.stats[0]}.")
    return roller.level(asked.stats[0])


@prepared
def _called_roots(campaign: int) -> QuerySet[Call, tuple[int]]:
    return Call.objects.filter(campaign=campaign, present=True).values_list("root")


@prepared
def _recent_stats(character: int, as_of: int) -> QuerySet[Entry, tuple[str]]:
    rolls = Entry.objects.filter(about=character, kind=Rolled.kind, audience=Audience.TABLE)
    recent = rolls.filter(number__lte=as_of).order_by("-number")
    return recent.values_list(KT("data__stat"))[:RECENT_ROLLS]
