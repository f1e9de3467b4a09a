"""Which adventure something belongs to."""

from django.db.models import Exists, OuterRef, QuerySet

from campaign.models import Adventure, Campaign
from campaign.prepared import prepared
from characters.models import Character
from characters.queries import knights_of
from rulebook.refusal import Refusal


def open_adventures(campaign: Campaign, character: Character | None = None) -> list[Adventure]:
    """Newest first. A knight is only in those whose party they are in."""
    if character and character.is_knight:
        return _riding_in(campaign.pk, campaign.year_in_play, character.pk)
    return _all_open(campaign.pk, campaign.year_in_play)


def adventure_for(
    campaign: Campaign, character: Character | None, chosen: int | None = None
) -> Adventure | None:
    """Where an entry about this character is logged. None means under the year alone."""
    adventures = open_adventures(campaign, character)
    if chosen and not any(adventure.pk == chosen for adventure in adventures):
        if not any(adventure.pk == chosen for adventure in open_adventures(campaign)):
            raise Refusal("That adventure is no longer open. Try again.")
        # The GM's screen has one choice for all its knights, and this one rides elsewhere.
        chosen = None
    return next((each for each in adventures if chosen in (None, each.pk)), None)


def party_of(campaign: int, adventure: Adventure | None) -> list[Character]:
    """The knights in an adventure, or all of them if there is none."""
    knights = knights_of(campaign)
    if adventure is None:
        return knights
    riding = set(adventure.party.values_list("pk", flat=True))
    return [knight for knight in knights if knight.pk in riding]


def _open(campaign: int, year: int) -> QuerySet[Adventure]:
    adventures = Adventure.objects.filter(campaign=campaign, year=year, is_open=True, present=True)
    return adventures.order_by("-pk")


_all_open = prepared(_open)


@prepared
def _riding_in(campaign: int, year: int, knight: int) -> QuerySet[Adventure]:
    # As a subquery, so that the search starts from this year and not from a knight's whole life.
    party = Character.adventures.through.objects.filter(adventure=OuterRef("pk"), character=knight)
    return _open(campaign, year).filter(Exists(party))
