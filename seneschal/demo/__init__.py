"""Sample campaigns, played through the same operations as real ones."""

from django.db import transaction

from campaign.models import Seat, User
from campaign.operations.seats import mark_read
from characters.models import IN_PLAY, Character
from seneschal.demo import tales
from seneschal.demo.playing import play
from seneschal.models import SignInLink


@transaction.atomic
def links() -> dict[str, str]:
    """Play the sample campaigns if that hasn't been done, and give fresh ways in to them."""
    # The accounts have no passwords, so these links are the only way in.
    if not (gm := User.objects.filter(username=tales.GM).first()):
        gm, player = User.objects.create_user(tales.GM), User.objects.create_user(tales.PLAYER)
        for tale in tales.TALES:
            play(tale, gm, player)
        for seat in Seat.objects.select_related("campaign"):
            mark_read(seat, seat.campaign.last_entry - 1)
    player = User.objects.get(username=tales.PLAYER)
    knights = Character.objects.filter(IN_PLAY, seat__user=player, is_knight=True)
    knight = knights.order_by("campaign", "pk").first()
    return {
        "Demo GM": SignInLink.objects.issue(
            gm, knight.campaign.get_absolute_url() if knight else "/"
        ),
        "Demo player": SignInLink.objects.issue(
            player, knight.get_absolute_url() if knight else "/"
        ),
    }
