"""Everyone in a campaign, as a list to search."""

from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from campaign.access import sees
from campaign.models import Seat
from characters.models import IN_PLAY, Character
from characters.pictures import avatar_of
from characters.queries import visible_people
from rulebook.words import figure

_GROUPS = {
    "": Q(),
    "knights": Q(is_knight=True),
    "kin": Q(is_knight=False, is_kin=True),
    "npcs": Q(is_knight=False, is_kin=False),
}


class Listing(NamedTuple):
    """All that a reader may see of someone at a glance."""

    id: int
    name: str
    avatar: str
    description: str
    facts: str = ""
    tags: tuple[str, ...] = ()
    has_sheet: bool = False


def search(seat: Seat, q: str = "", tag: str = "", show: str = "") -> QuerySet[Character]:
    people = visible_people(seat).filter(_GROUPS[show])
    for word in q.split():
        matches = Q(name__icontains=word) | Q(description__icontains=word)
        people = people.filter(matches | Q(tags__icontains=word) if seat.is_gm else matches)
    if tag and seat.is_gm:
        people = people.filter(tags__in=[each for each in _tag_lists(seat) if tag in _split(each)])
    # Only knights go by their deaths, since the order would give away an NPC's.
    past = Q(is_knight=True) & ~IN_PLAY
    return people.order_by("-is_knight", Case(When(past, then=1), default=0), "name", "pk")


def tags_in_use(seat: Seat) -> list[str]:
    return sorted({tag for each in _tag_lists(seat) for tag in _split(each)}) if seat.is_gm else []


def listing(seat: Seat, character: Character, players: dict[int, str]) -> Listing:
    known = Listing(character.pk, character.name, avatar_of(character), character.description)
    if not sees(seat, character):
        return known
    facts = [_standing(character, players)]
    if character.glory:
        facts.append(f"{figure(character.glory)} Glory")
    if character.is_private:
        facts.append("name shown" if character.shown else "hidden")
    tags = _split(character.tags) if seat.is_gm else ()
    fights = character.is_knight or not character.is_kin or bool(character.squire_of_id)
    return known._replace(facts=" · ".join(facts), tags=tags, has_sheet=fights)


def _standing(character: Character, players: dict[int, str]) -> str:
    if character.died is not None:
        return f"Died {character.died}"
    if character.retired:
        return "Retired"
    if character.is_knight:
        player = players.get(character.seat_id or 0, "No player")
        return f"{player}’s spare" if character.spare and character.seat_id else player
    return f"Kin, born {character.birth_year}" if character.is_kin else "NPC"


def _tag_lists(seat: Seat) -> list[str]:
    return list(visible_people(seat).order_by().values_list("tags", flat=True).distinct())


def _split(tags: str) -> tuple[str, ...]:
    return tuple(tags.split(", ")) if tags else ()
