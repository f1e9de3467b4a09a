"""Beginning, arranging and ending a fight."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from campaign.access import require_control, require_gm
from campaign.edits import Values, as_edited, as_ticked
from campaign.journal import Act, operation
from campaign.journal.threads import Line
from campaign.models import Adventure, Entry
from characters.models import Character
from characters.operations.arrivals import enrol_npcs
from characters.operations.awards import add_to
from characters.parties import adventure_for
from characters.queries import entries_that_wounded, in_hand, sheet_of
from characters.standing import Standing
from rolls.facts.fights import Collapsed, FightBegan, FightEnded, Mustered, Shifted
from rolls.fights.arming import SHARE, Armed
from rolls.fights.melee import Melee, find_fight, is_on, names_of, open_fights
from rolls.models import Fight, Fighter
from rulebook.refusal import Refusal
from rulebook.words import count, figure

MOST_FIGHTERS = 40
Pairs = Mapping[int, Sequence[int]]
"""Each knight's foes, all by place."""
_PLAYERS_CHOICES = frozenset({"weapon", "mounted", "weights", "tactic"})
_SHIFTS = {
    "mounted": ("dismounts", "mounts"),
    "out": ("is back in the fight", "is out of the fight"),
    "shown": ("has their numbers hidden", "has their numbers shown"),
    "present": ("leaves the fight", ""),
}


@dataclass(frozen=True)
class Muster:
    """Those who are to join a fight."""

    knights: Sequence[Character] = ()
    foes: Sequence[Character] = ()
    template: str = ""
    copies: int = 1
    mounted: bool = False
    """Whether those who have a horse are on it."""


@operation
def start_fight(act: Act, title: str, muster: Muster, adventure: int | None = None) -> None:
    if not (muster.knights and (muster.foes or muster.template)):
        raise Refusal("A fight needs at least one knight and one foe.")
    under = adventure_for(act.campaign, muster.knights[0], adventure)
    title = title or _title(act, muster)
    entry = act.log(FightBegan(title=title), adventure=under)
    fight = Fight(
        campaign=act.campaign, adventure=under, year=entry.year, number=entry.number, title=title
    )
    act.add(entry, fight)
    _muster(act, Melee(fight), entry, muster)


@operation
def join_fight(act: Act, fight: Fight, muster: Muster) -> None:
    melee = melee_in_hand(act, fight.number)
    _muster(act, melee, _beginning(act, fight), muster)


@operation
def pair_off(act: Act, fight: Fight, pairs: Pairs, seen: Pairs | None = None) -> None:
    melee = melee_in_hand(act, fight.number)
    wanted = {}
    for place, ticked in pairs.items():
        facing = [foe.place for foe in melee.opponents(melee[place])]
        places = as_ticked(facing, ticked, seen[place] if seen else None)
        wanted[melee[place]] = [melee[foe] for foe in places]
    changed = {
        knight: foes for knight, foes in wanted.items() if {*foes} != {*melee.opponents(knight)}
    }
    if not changed:
        return
    words = (f"{knight} faces {names_of(foes) or 'no one'}" for knight, foes in changed.items())
    entry = _shift(act, melee, "; ".join(words))
    for knight, foes in changed.items():
        # The fallen stay on the list, which is how the fight's end knows who beat them.
        fallen = [
            each.place for each in melee.foes if each.place in knight.against and not each.is_up
        ]
        act.change(entry, knight, against=sorted({*fallen, *(foe.place for foe in foes)}))


@operation
def change_stance(
    act: Act, fight: Fight, place: int, values: Values, seen: Values | None = None
) -> None:
    melee = melee_in_hand(act, fight.number)
    fighter = melee[place]
    require_control(act.seat, fighter.character)
    held = Armed(act.campaign.rules, fighter).stance(melee.opponents(fighter))
    changes = _in_fields(held, as_edited(held, values, seen))
    if changes.keys() - _PLAYERS_CHOICES:
        require_gm(act.seat, "Only a GM can change that.")
    if "present" in changes and any(turn.place == place for turn in melee.pending):
        raise Refusal(f"First apply or undo {fighter}’s round.")
    if changes:
        told = [words[changes[field]] for field, words in _SHIFTS.items() if field in changes]
        entry = _shift(act, melee, f"{fighter} {' and '.join(told) or 'changes stance'}")
        if fighter.before_blows:
            # What is set by hand counts at once, even in a round that is half fought.
            was = {k: v for k, v in fighter.before_blows["stance"].items() if k not in changes}
            changes["before_blows"] = fighter.before_blows | {"stance": was}
        act.change(entry, fighter, **changes)


@operation
def end_fight(act: Act, fight: Fight, glory: Mapping[int, int] | None = None) -> None:
    """`glory` is each knight's award, by place."""
    melee = melee_in_hand(act, fight.number)
    if reason := why_unfinished(melee):
        raise Refusal(reason)
    awards = {melee[place].character: amount for place, amount in (glory or {}).items() if amount}
    sentences = [f"The fight “{fight}” ends after {count(melee.last_round, 'round')}."]
    for word, side in (("Beaten", melee.foes), ("Fallen", melee.knights)):
        if down := [str(each) for each in side if not each.is_up]:
            sentences.append(f"{word}: {', '.join(down)}.")
    if awards:
        shares = (f"{knight} {figure(amount)}" for knight, amount in awards.items())
        sentences.append(f"Glory: {', '.join(shares)}.")
    entry = act.log(FightEnded(text=" ".join(sentences)), parent=_beginning(act, fight))
    for knight, amount in awards.items():
        add_to(act, entry, knight, "glory", amount, f"Fight: {fight}")
    act.change(entry, melee.fight, is_open=False)


def why_unfinished(melee: Melee) -> str:
    """Why a fight can't end yet, or "" if it can."""
    waiting = names_of(melee.everyone[turn.place] for turn in melee.pending)
    return waiting and f"First apply or undo the round of {waiting}."


def refuse_open_fights(act: Act, adventure: Adventure | None = None) -> None:
    """A fight may hold wounds and Glory not yet given, so nothing closes over one."""
    fights = open_fights(act.campaign)
    if held := [each for each in fights if not adventure or each.adventure_id == adventure.pk]:
        raise Refusal(f"First end the fight {' and '.join(f'“{each}”' for each in held)}.")


def refuse_fighting(act: Act, people: Sequence[Character]) -> None:
    for fight in open_fights(act.campaign):
        if busy := [each for each in Melee(fight).fighters if each.character in people]:
            raise Refusal(f"{busy[0]} is still in the fight “{fight}”.")


def fell_if_unconscious(act: Act, entry: Entry, character: Character) -> None:
    """Whatever leaves someone below Unconscious takes them out of a fight, as a blow would."""
    for fighter in _up_among(act, {character.pk}):
        if _standing(act, character).is_unconscious:
            act.change(act.log(_collapse(character), parent=entry), fighter, out=True)


@contextmanager
def felling(act: Act, undone: Line) -> Iterator[None]:
    """Undoing First Aid or rest opens a wound again, and that can fell someone too."""
    people = {line.entry.about for line in undone.walk() if line.entry.about}
    # Whoever was below Unconscious already is fighting on by the GM's leave.
    awake = {
        fighter.character_id
        for fighter in _up_among(act, people)
        if not _standing(act, fighter.character).is_unconscious
    }
    yield
    for fighter in _up_among(act, awake):
        if _standing(act, who := fighter.character).is_unconscious:
            # In a thread of its own, because nothing stands under an undone entry.
            entry = act.log(_collapse(who), about=who.pk, secret=who.is_private)
            act.change(entry, fighter, out=True)


def _up_among(act: Act, people: Collection[int]) -> list[Fighter]:
    fights = open_fights(act.campaign) if people else []
    fighters = (fighter for fight in fights for fighter in Melee(fight).fighters)
    return [each for each in fighters if each.character_id in people and each.is_up]


def _collapse(character: Character) -> Collapsed:
    wounded = entries_that_wounded([character])
    return Collapsed(text=f"{character} falls unconscious.", relies_on=wounded)


def melee_in_hand(act: Act, number: int) -> Melee:
    """A fight for an operation to act on, read afresh now that it holds the lock."""
    fight = find_fight(act.campaign.pk, number)
    if not is_on(act.campaign, fight):
        raise Refusal("That fight is over.")
    return Melee(fight)


def _in_fields(held: Values, stance: Values) -> dict[str, Any]:
    """The changes to a fighter that give them this stance."""
    changes = {name: new for name, new in stance.items() if held[name] != new}
    shares = [name for name in stance if name.startswith(SHARE)]
    if changes.keys() & shares:
        changes["weights"] = {name.removeprefix(SHARE): stance[name] for name in shares}
    if changes.pop("leaves", False):
        changes["present"] = False
    return {name: new for name, new in changes.items() if name not in shares}


def _muster(act: Act, melee: Melee, beginning: Entry, muster: Muster) -> None:
    copies = muster.copies if muster.template else 0
    if len(melee.fighters) + len(muster.knights) + len(muster.foes) + copies > MOST_FIGHTERS:
        raise Refusal(f"A fight holds at most {MOST_FIGHTERS} people.")
    knights, foes = (
        [in_hand(act.seat, each.pk) for each in side] for side in (muster.knights, muster.foes)
    )
    _refuse_the_unfit(act, [*knights, *foes])
    if copies:
        foes += enrol_npcs(act, "", muster.template, copies, folded=True)
    if not (knights or foes):
        return
    fighters = [
        _fighter(
            act, melee.fight, place, character, is_foe=character in foes, mounted=muster.mounted
        )
        for place, character in enumerate([*knights, *foes], len(melee.everyone))
    ]
    named = [", ".join(map(str, side)) for side in (knights, foes) if side]
    text = (
        f"{named[0]} against {named[1]}." if not melee.everyone else f"Joining: {', '.join(named)}."
    )
    entry = act.log(Mustered(text=text), parent=beginning)
    melee.admit(fighters)
    _deal(act, entry, melee)
    act.add(entry, *fighters)


def _refuse_the_unfit(act: Act, people: Sequence[Character]) -> None:
    refuse_fighting(act, people)
    for person in people:
        if people.count(person) > 1:
            raise Refusal(f"{person} can't be on both sides.")
        if person.died is not None:
            raise Refusal(f"{person} is dead, and fights no more.")


def _fighter(
    act: Act, fight: Fight, place: int, character: Character, *, is_foe: bool, mounted: bool
) -> Fighter:
    standing = _standing(act, character)
    if not standing.derived:
        raise Refusal(f"Give {character} a sheet first.")
    return Fighter(
        fight=fight,
        place=place,
        character=character,
        is_foe=is_foe,
        mounted=mounted and bool(standing.armoury.horses),
        duels=character.is_knight or "knight" in character.tags.casefold().split(", "),
        out=standing.is_unconscious,
    )


def _standing(act: Act, character: Character) -> Standing:
    return Standing(act.campaign.rules, character, sheet_of(character))


def _deal(act: Act, entry: Entry, melee: Melee) -> None:
    """Give everyone who has no opponent the least busy one on the other side."""
    knights, foes = ([each for each in side if each.is_up] for side in (melee.knights, melee.foes))
    for fighter in [*foes, *knights] if knights and foes else []:
        if not melee.opponents(fighter):
            other = min(knights if fighter.is_foe else foes, key=lambda f: len(melee.opponents(f)))
            knight, foe = (other, fighter) if fighter.is_foe else (fighter, other)
            if knight.pk:
                act.change(entry, knight, against=[*knight.against, foe.place])
            else:
                knight.against.append(foe.place)


def _shift(act: Act, melee: Melee, words: str) -> Entry:
    return act.log(Shifted(text=f"{words}."), adventure=melee.fight.adventure, folded=True)


def _beginning(act: Act, fight: Fight) -> Entry:
    return act.campaign.entries.get(number=fight.number)


def _title(act: Act, muster: Muster) -> str:
    if not muster.foes:
        return act.campaign.rules.foe(muster.template).role.title
    return "Knight against knight" if muster.foes[0].is_knight else muster.foes[0].name
