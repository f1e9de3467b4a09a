"""Actions that leave the table unfit for other rows, and so are timed after them."""

from functools import cache, partial
from io import BytesIO

from PIL import Image

from campaign.models import Campaign, Seat
from tests.benchmark.row import action
from tests.benchmark.rows import seneschal, winter
from tests.benchmark.scenes import knight, named
from tests.seneschal.signing_in import PASSWORD, twice
from winter.operations.playing import finish_winters, overrule

ANOTHER = "the ford at dawn"
NEWCOMER = {"username": named("Newcomer"), "password1": PASSWORD, "password2": PASSWORD}
ONE_CHILD = 14

with_a_password = partial(seneschal.action, by="guest", aside=True)


@cache
def photograph(world):
    """As a phone takes it: 12 million pixels, and a few megabytes."""
    grain = [Image.effect_noise((1000, 750), 20) for _ in "RGB"]
    Image.merge("RGB", grain).resize((4000, 3000)).save(jpeg := BytesIO(), "JPEG", quality=90)
    return jpeg.getvalue()


@cache
def new_father(world):
    world.end_year()
    _, father = world.seat_player()
    winter.opened(world)
    finish_winters(world.gm, winter.year(world), lambda head: head == father)
    overrule(world.gm, father, winter.year(world), "Childbirth/birth", ONE_CHILD, "To be named")
    return father.pk


def seated_again(world):
    Seat.objects.filter(pk=world.player.seat.pk).update(removed=False, user=world.player.seat.user)


def restored(world):
    Campaign.objects.filter(pk=world.id).update(deleted=None)


NAMING = {"question": "Childbirth/name/CHILD", "words": named("Nest")}

ROWS = [
    action("winter_choice", winter.year, new_father, given=new_father, send=NAMING),
    action("hang_portrait", knight, send={"picture": photograph}, by="player", aside=True),
    action("leave", given=seated_again, by="player"),
    action("delete_campaign", given=restored, send={"name": lambda world: world.campaign.name}),
]

# Each starts with the account that the one before it left the browser signed in to.
PASSWORDS = [
    with_a_password("join", seneschal.invitation, given=restored, send=NEWCOMER, note="signing up"),
    with_a_password("password", send={"old_password": PASSWORD, **twice(ANOTHER)}),
    with_a_password("delete_account", send={"password": ANOTHER}),
    with_a_password("set_up", seneschal.owners_link, send=NEWCOMER),
    with_a_password("reset_password", seneschal.reset_link, send=twice(PASSWORD)),
    with_a_password("sign_in", send={"username": "Guest", "password": PASSWORD}),
]
