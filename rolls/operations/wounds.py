"""Taking wounds, and mending them."""

from collections.abc import Iterable

from campaign.journal import Act
from campaign.models import Entry
from characters.models import Character, Wound


def heal_all(act: Act, entry: Entry, characters: Iterable[Character]) -> None:
    """Close every wound that these people have, as a winter's rest does."""
    wounds = Wound.objects.filter(character__in=[each.pk for each in characters], present=True)
    act.change_all(entry, list(wounds), points=0, present=False)
