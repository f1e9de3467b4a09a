"""Who is whose, as one reader may know it."""

from dataclasses import dataclass
from math import inf

from django.db.models import QuerySet

from campaign.access import least_shown
from campaign.models import Seat
from campaign.prepared import prepared
from characters.models import IN_PLAY, Character, Marriage
from characters.models.people import family_of, ties_in
from characters.queries import controlled_people
from rulebook.kinship import Family, Person, steps_from
from rulebook.refusal import Refusal
from rulebook.relations import relations

ONLY_THE_GM_KNOWS = "That doesn't fit with something that only the GM knows."


@dataclass(frozen=True)
class Ties:
    """Someone's own ties, as against the whole tree."""

    parents: list[Person]
    spouses: list[tuple[Person, Marriage]]
    children: list[Person]
    squires: list[Person]
    serves: Person | None
    heir: Person | None


def known_family(seat: Seat, *around: Character) -> Family:
    """Everyone, or only those with ties that lead to these people."""
    return family_of(seat.campaign_id, least_shown(seat), [each.pk for each in around])


def ties_of(known: Family, character: Character) -> Ties:
    """Nobody is named who isn't in `known`."""
    people = known.people
    spouses = [(each.spouse_of(character).pk, each) for each in Marriage.of(character)]
    children = [each for each in people.values() if character.pk in each.parents]
    return Ties(
        parents=[people[pk] for pk in character.parent_ids if pk in people],
        spouses=[(people[pk], marriage) for pk, marriage in spouses if pk in people],
        children=sorted(children, key=lambda child: (child.born or 0, child.id)),
        squires=[people[each.pk] for each in squires_of(character.pk) if each.pk in people],
        serves=people.get(character.squire_of_id or 0),
        heir=people.get(character.heir_id or 0),
    )


@prepared
def squires_of(knight: int) -> QuerySet[Character]:
    return Character.objects.filter(squire_of=knight, present=True, died=None).order_by("pk")


def verify_family(seat: Seat, *around: Character) -> None:
    """Refuse what an operation has just written if it can't be so, without telling any secret.

    Naming those whom it changed spares looking at every other family.
    """
    everyone = family_of(seat.campaign_id, around=[each.pk for each in around])
    try:
        everyone.verify(seat.campaign.year_in_play)
    except Refusal:
        known_family(seat, *around).verify(seat.campaign.year_in_play)
        raise Refusal(ONLY_THE_GM_KNOWS) from None


def relatives_of(family: Family, character: Character) -> dict[int, str]:
    """By id, what each is to this character, such as "half-sister"."""
    return relations(family.people.values(), family.marriages, character.pk)


def household_of(knight: Character) -> list[Character]:
    """The kin and squires in a knight's hands, but for those as close to another in those hands."""
    held = Character.objects.filter(campaign=knight.campaign_id, seat=knight.seat_id, present=True)
    others = held.filter(IN_PLAY, is_knight=True).exclude(pk=knight.pk).values_list("pk", flat=True)
    ties = ties_in(knight.campaign_id)
    own, theirs = steps_from([knight.pk], ties), steps_from(others, ties)
    kin = held.filter(is_kin=True, is_knight=False)
    return [each for each in kin if own.get(each.pk, inf) < theirs.get(each.pk, inf)]


def heirs_of(seat: Seat, knight: Character) -> dict[Character, str]:
    """Who could succeed a knight, and what each is to them. Children come first, by age.

    Someone who has yet to be knighted must be as old as a new knight.
    """
    related = relatives_of(known_family(seat, knight), knight)
    living = controlled_people(seat).filter(IN_PLAY, pk__in=related)
    # Another player's knight or child can't be taken from them.
    free = [each for each in living if each.seat_id in (None, knight.seat_id)]
    born_by = seat.campaign.year_in_play - seat.campaign.rules.preset.start.age
    free = [each for each in free if each.is_knight or each.birth_year <= born_by]
    free.sort(key=lambda each: (knight.pk not in each.parent_ids, each.birth_year))
    return {each: related[each.pk] for each in free}
