"""Requests, contests and passive rolls: what the GM asks of the knights."""

from collections.abc import Sequence
from typing import Any

from campaign.access import require_gm
from campaign.journal import Act, operation
from campaign.journal.threads import Line, line_of
from campaign.journal.undo import refuse_if_settled
from campaign.models import Entry
from characters.models import Character
from characters.parties import adventure_for
from characters.queries import find_character, in_hand
from rolls.facts.calls import Asked, Called, Contested, Meeting, Requested, Withdrawn
from rolls.facts.rolls import Rolled, Sequel, Veiled
from rolls.facts.table import Noticing, PassiveRolled
from rolls.levels import Aim, Roller, named
from rolls.models import Call
from rolls.operations.casting import cast, opposed
from rolls.operations.sequels import go_on_unasked
from rolls.queries import contest_chances
from rolls.threads import Summons
from rulebook import passive
from rulebook.refusal import Refusal


@operation
def request_rolls(
    act: Act,
    knights: Sequence[Character],
    stats: Sequence[str],
    modifier: int = 0,
    stakes: str = "",
    *,
    one_for_all: bool = False,
    meeting: Meeting | None = None,
    adventure: int | None = None,
) -> None:
    asked = tuple(
        Asked(
            who=roller.character.name,
            character=roller.character.pk,
            stats=tuple(stat for stat in stats if stat in roller.sheet),
            modifier=modifier,
        )
        for roller in _able(act, knights, stats)
    )
    one_for_all = len(asked) > 1 and (one_for_all or not act.campaign.rules.preset.everyone_rolls)
    fact = Requested(asked=asked, stakes=stakes, one_for_all=one_for_all, meeting=meeting)
    _call(act, fact, knights[0], adventure)


@operation
def start_contest(
    act: Act, first: Asked, second: Asked, stakes: str = "", adventure: int | None = None
) -> None:
    if first.character == second.character:
        raise Refusal("A contest takes two.")
    chances = contest_chances(act.campaign, first, second)
    people = [find_character(act.campaign.pk, each.character) for each in (first, second)]
    fact = Contested(
        asked=(first, second),
        stakes=stakes,
        chances=None if any(each and each.is_private for each in people) else chances,
        gm_rolls_by_hand=bool(act.actor.typed),
    )
    _call(act, fact, people[0], adventure)


@operation
def answer_call(act: Act, entry: Entry, place: int, stat: str, modifier: int = 0) -> None:
    summons = Summons(line_of(entry))
    refuse_if_settled(act.campaign, summons.line)
    if place not in summons.waiting:
        raise Refusal("That roll is no longer wanted. It has been made or withdrawn.")
    _answer(act, summons, place, stat, modifier)
    if isinstance(summons.fact, Contested) and not summons.fact.gm_rolls_by_hand:
        # Nobody should have to wait for the GM to tap on a bandit's behalf.
        for other, asked in summons.waiting.items():
            if other != place and not asked.is_knight:
                _answer(act, summons, other, asked.stats[0], unbidden=True)


@operation
def withdraw(act: Act, entry: Entry) -> None:
    summons = Summons(line_of(entry))
    if not summons.waiting:
        raise Refusal("Nobody has yet to answer that.")
    stop_waiting(act, summons.line)


def stop_waiting(act: Act, line: Line) -> None:
    entry = act.log(Withdrawn(), parent=line.entry, year=line.entry.year)
    _close(act, entry)


@operation
def roll_passive(
    act: Act,
    knights: Sequence[Character],
    stat: str,
    difficulty: int,
    *,
    secret: bool = True,
    adventure: int | None = None,
) -> None:
    aims = {roller.character: roller.aim(stat) for roller in _able(act, knights, [stat])}
    results = tuple(
        Noticing(
            who=knight.name,
            score=aim.score,
            modifiers=aim.modifiers,
            passes=passive.passes(aim.level + difficulty),
        )
        for knight, aim in aims.items()
    )
    act.log(
        PassiveRolled(stat=stat, difficulty=difficulty, knights=results),
        adventure=adventure_for(act.campaign, knights[0], adventure),
        secret=secret,
    )


def _able(act: Act, knights: Sequence[Character], stats: Sequence[str]) -> list[Roller]:
    """The knights who have any of these stats."""
    rollers = [Roller.of(in_hand(act.seat, knight.pk)) for knight in knights]
    if able := [roller for roller in rollers if roller.ways_to_roll(stats)]:
        return able
    raise Refusal(f"None of those knights has {' or '.join(stats)}.")


def _call(act: Act, fact: Called, knight: Character | None, adventure: int | None) -> None:
    entry = act.log(fact, adventure=adventure_for(act.campaign, knight, adventure))
    places = range(len(fact.asked))
    act.add(entry, *(Call(campaign=act.campaign, root=entry.root, place=each) for each in places))


def _answer(
    act: Act, summons: Summons, place: int, stat: str, modifier: int = 0, *, unbidden: bool = False
) -> None:
    fact, asked = summons.fact, summons.fact.asked[place]
    modifiers = [*named("GM’s modifier", asked.modifier), *named("modifier", modifier)]
    details: dict[str, Any] = {"parent": summons.line.entry, "place": place}
    if asked.score is not None:
        if not unbidden:
            require_gm(act.seat, "That roll is the GM's to make.")
        aim = Aim(asked.stats[0], asked.score, tuple(modifiers))
        _close(act, cast(act, asked.who, aim, by_hand=not unbidden, **details), place=place)
        return
    npc = find_character(act.campaign.pk, asked.character) if unbidden else None
    roller = Roller.of(npc or in_hand(act.seat, asked.character or 0))
    if stat not in roller.ways_to_roll(asked.stats):
        raise Refusal(f"That calls for {' or '.join(asked.stats)}.")
    aim = roller.aim(stat, modifiers)
    if isinstance(fact, Contested) and roller.character.is_private:
        _answer_veiled(act, summons.line.entry, place, roller, aim, by_hand=not unbidden)
        return
    if isinstance(fact, Requested):
        details |= {"sequel": Sequel.REACTION} if fact.meeting else opposed(act, roller, aim.stat)
    entry = cast(act, roller, aim, by_hand=not unbidden, **details)
    _close(act, entry, **({} if summons.one_for_all else {"place": place}))
    go_on_unasked(act, roller, entry)


def _answer_veiled(
    act: Act, contest: Entry, place: int, roller: Roller, aim: Aim, *, by_hand: bool
) -> None:
    secret = cast(
        act, roller, aim, adventure=contest.adventure, secret=True, by_hand=by_hand, place=place
    )
    rolled = Line(secret).fact_as(Rolled)
    told = Veiled(
        who=rolled.who,
        style=rolled.style,
        outcome=rolled.outcome,
        rank=rolled.rank,
        place=place,
        relies_on=(secret.number,),
    )
    _close(act, act.log(told, parent=contest), place=place)


def _close(act: Act, entry: Entry, **which: int) -> None:
    calls = Call.objects.filter(campaign=act.campaign, root=entry.root, present=True, **which)
    act.change_all(entry, list(calls), present=False)
