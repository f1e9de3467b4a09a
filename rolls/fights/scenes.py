"""What one seat is shown of a fight. A veiled foe's sheet isn't even loaded for a player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.access import audience_of, controls, sees
from campaign.fragments import fragment
from campaign.journal.cards import thread_html
from campaign.journal.threads import Line, thread, weave
from campaign.models import Seat
from characters.models import Character
from characters.pictures import avatar_of
from rolls.facts.rolls import Rolled
from rolls.fights.arming import Armed
from rolls.fights.exchanges import Exchange
from rolls.fights.melee import Melee, is_on, names_of, open_fights
from rolls.models import Fight, Fighter, Turn
from rulebook.fights.combatants import Tactic
from rulebook.words import figure


class Way(NamedTuple):
    """One button that begins a round."""

    value: str
    words: str
    levels: str
    usual: bool


class Seen(NamedTuple):
    """A fighter as one seat sees them. Whatever that seat may not know is blank."""

    place: int
    character: int
    name: str
    avatar: str
    is_up: bool
    labels: tuple[str, ...]
    opponents: str
    in_hand: bool
    health: str
    arms: str
    may_die: bool


@dataclass(frozen=True)
class Told:
    """One knight's round, drawn."""

    line: Line
    thread: SafeString
    behind: SafeString


@dataclass(frozen=True)
class Bout:
    knight: Seen
    numbers: Armed | None
    ways: tuple[Way, ...]
    told: Told | None


class Scene:
    def __init__(self, seat: Seat, fight: Fight) -> None:
        self.seat, self.fight, self.melee = seat, fight, Melee(fight)
        self.is_on = is_on(seat.campaign, fight)

    @property
    def bouts(self) -> list[Bout]:
        """The seat's own knights first."""
        own_first = sorted(self.melee.knights, key=lambda k: k.character.seat_id != self.seat.pk)
        return [self._bout(knight) for knight in own_first]

    def bouts_of(self, character: Character) -> list[Bout]:
        """A knight on the foes' side takes part in the rounds of whoever faces them."""
        places = {each.place for each in self.melee.fighters if each.character == character}
        return [
            self._bout(knight)
            for knight in self.melee.knights
            if places & {knight.place, *knight.against}
        ]

    def as_foe(self, character: Character) -> Seen | None:
        """A knight on the foes' side has no bout of their own, but still has a stance."""
        foe = next((each for each in self.melee.foes if each.character == character), None)
        return self._seen(foe, None) if foe else None

    @property
    def waiting(self) -> list[Fighter]:
        """The knights whose rounds have yet to be applied."""
        return [self.melee.everyone[turn.place] for turn in self.melee.pending]

    @property
    def foes(self) -> list[Seen]:
        return [self._seen(foe, self._numbers(foe)) for foe in self.melee.foes]

    def _numbers(self, fighter: Fighter) -> Armed | None:
        veiled = fighter.is_veiled and not self.seat.is_gm
        return None if veiled else Armed(self.seat.campaign.rules, fighter)

    def _seen(self, fighter: Fighter, numbers: Armed | None) -> Seen:
        character = fighter.character
        stances = {
            "Mounted": fighter.mounted,
            "Getting up": self._is_ahead(fighter, fighter.down_in),
            "Rearming": self._is_ahead(fighter, fighter.rearming_in),
            "Charging": fighter.tactic == Tactic.CHARGE and fighter.mounted,
            "Defending": fighter.tactic == Tactic.DEFEND,
            "Numbers shown": self.seat.is_gm and fighter.shown,
        }
        labels = [label for label, holds in stances.items() if holds and self.is_on]
        if not fighter.is_up:
            labels = ["Out of the fight" if fighter.character.died is None else "Dead"]
        dying = bool(numbers and numbers.standing.is_dying and character.died is None)
        return Seen(
            place=fighter.place,
            character=character.pk,
            name=character.name,
            avatar=avatar_of(character) if sees(self.seat, character) else "",
            is_up=fighter.is_up,
            labels=(*labels, *(f"{name} broken" for name in fighter.broken)),
            opponents=names_of(self.melee.opponents(fighter))
            if fighter.is_up and self.is_on
            else "",
            in_hand=self.is_on and controls(self.seat, character),
            health=numbers.standing.health if numbers else "",
            arms=_arms(numbers) if numbers else "",
            may_die=dying and self.seat.is_gm,
        )

    def _is_ahead(self, fighter: Fighter, due: int) -> bool:
        now = self.melee.round
        return due > now or self.melee.is_due(fighter, due, now)

    def _bout(self, knight: Fighter) -> Bout:
        numbers, turn = self._numbers(knight), self.melee.turns.get(knight.place)
        seen = self._seen(knight, numbers)
        may_strike = seen.in_hand and knight.is_up and (turn is None or turn.applied)
        ways = tuple(self._ways(numbers)) if may_strike and numbers else ()
        told = tell(self.seat, turn, briefly=turn.applied) if turn and self.is_on else None
        return Bout(seen, numbers, ways, told)

    def _ways(self, armed: Armed) -> Iterator[Way]:
        knight, rules = armed.fighter, armed.rules.preset.fighting.round
        paired = self.melee.opponents(knight)
        if paired and (rules.splits or len(paired) == 1):
            for tactic in armed.tactics:
                yield self._way(armed, tactic, paired, named=False)
            return
        for foe in paired or [each for each in self.melee.foes if each.is_up]:
            for tactic in armed.tactics:
                if tactic is not Tactic.DEFEND:
                    yield self._way(armed, tactic, [foe], named=True)

    def _way(self, armed: Armed, tactic: Tactic, foes: Sequence[Fighter], *, named: bool) -> Way:
        round_ = self.melee.next_round(armed.fighter)
        who = armed.combatant(self.melee, [foe.entering(round_) for foe in foes], round_, tactic)
        rules = armed.rules.preset.fighting.round
        levels = (
            who.arm.score + who.mood + sum(by for _, by in rules.modifiers(who, foe.place))
            for foe in foes
        )
        return Way(
            value=f"{tactic} {foes[0].place}" if named else tactic,
            words=f"{tactic.title()} {foes[0]}" if named else tactic.title(),
            levels=f"{who.arm.skill} {' / '.join(map(figure, levels))}",
            usual=tactic is Tactic.STRIKE,
        )


def fights_of(seat: Seat, character: Character) -> list[tuple[Scene, Seen | None, list[Bout]]]:
    """The open fight that someone is in, if there is one, with their part in it."""
    scenes = (Scene(seat, fight) for fight in open_fights(seat.campaign))
    return [
        (scene, scene.as_foe(character), bouts)
        for scene in scenes
        if (bouts := scene.bouts_of(character))
    ]


def tell(seat: Seat, turn: Turn, *, briefly: bool = False) -> Told:
    line = weave(thread(seat.campaign_id, turn.number))[turn.number]
    if briefly:
        return Told(line, _in_brief(seat, Exchange(line)), SafeString(""))
    behind = behind_html(line) if seat.is_gm else SafeString("")
    return Told(line, thread_html(line, audience_of(seat)), behind)


def _in_brief(seat: Seat, exchange: Exchange) -> SafeString:
    """Once a round is applied its dice are history, and the next round needs the room."""
    return fragment(
        "rolls/fights/brief.html",
        campaign=seat.campaign_id,
        number=exchange.line.entry.number,
        fact=exchange.fact,
        applied=exchange.applied and exchange.applied.fact.headline(),
        consequences=exchange.reckoned.consequences if exchange.reckoned else (),
        collapses=tuple(line.fact.headline() for line in exchange.collapses),
        for_gm=seat.is_gm,
    )


def behind_html(line: Line) -> SafeString:
    """For GMs only. Their thread never changes without the table's, so that is the key."""
    key = f"behind:{line.entry.campaign_id}:{line.latest.number}"
    if (html := cache.get(key)) is None:
        exchange = Exchange(line)
        context = {"rolls": exchange.squared.following(Rolled), "withheld": exchange.withheld}
        cache.set(key, html := render_to_string("rolls/fights/behind.html", context))
    return SafeString(html)


def _arms(armed: Armed) -> str:
    arm, armoury = armed.arm(armed.tactic), armed.standing.armoury
    shield = f" + {armoury.shield}" if armoury.shield else ""
    damage = f", {arm.damage}" if arm.damage else ""
    return f"{arm.name} {arm.score}{damage} · Armour {armoury.armour}{shield}"
