"""Requests that the benchmark's apps leave out, and a player's form of some that a GM sends."""

from functools import partial
from io import BytesIO

from PIL import Image

from characters.forms.holdings import HOLDING_FORMS
from characters.models import Character
from characters.operations.kin import Tie
from characters.operations.people import make_character
from chronicle.archive.exporting import export_campaign
from chronicle.models import Addition
from chronicle.operations import add_to_chronicle, strike_out
from rolls.operations.deleting import delete_character
from rulebook.presets import PRESETS
from tests.benchmark.row import action, page, panel
from tests.benchmark.rows import seneschal
from tests.benchmark.rows.characters import HORSE, blank_draft, newest
from tests.benchmark.rows.last import NEWCOMER
from tests.benchmark.scenes import knight, named
from tests.cast import Table
from tests.seneschal.signing_in import PASSWORD, twice

outside = partial(action, in_campaign=False, htmx=False, status=302)
HOLDING = HORSE | {"protection": 5, "income": "£6"}


def own_seat(world):
    return world.player.seat.pk


def own_knight(world):
    """Another of the player's, with a child to succeed them."""
    joined = make_character(world.gm, world.name("Sir Spare"), seat=world.player.seat, age=50)
    world.relative(Character.objects.get(pk=joined.about), Tie.CHILD, world.campaign.year - 21)
    return joined.about


def own_deleted_knight(world):
    return delete_character(world.player, Character.objects.get(pk=own_knight(world))).about


def own_words(world):
    add_to_chronicle(world.player, world.campaign.year, "We crossed the ford.", world.name("Ford"))
    return Addition.objects.latest("pk").pk


def own_struck_words(world):
    strike_out(world.player, Addition.objects.get(pk=(pk := own_words(world))))
    return pk


def picture(world):
    Image.new("RGB", (8, 8)).save(png := BytesIO(), "PNG")
    return png.getvalue()


def archive(world):
    export_campaign(Table("gurps", world.name("Gorre")).id, file := BytesIO(), lambda *stage: None)
    return file.getvalue()


UNTIMED = [
    page("stream", send={"after": 1}),
    action("choose_style", own_seat, send={"style": "roll-high"}, by="player", note="their own"),
    action("name_heir", own_knight, send={"heir": newest}, by="player", note="their own"),
    action("retire", own_knight, by="player", note="their own"),
    action("rewrite", own_words, send={"text": "We swam.", "year": 486}, by="player", note="own"),
    action("strike_out", own_words, by="player", note="their own"),
    action("put_back", own_struck_words, by="player", note="their own"),
    action("delete_character", own_knight, by="player", note="their own"),
    action("bring_back", own_deleted_knight, by="player", note="their own"),
    panel("stat_block", knight, by="player", note="a knight's"),
    action("draft_step", blank_draft, "name", send={"name": named("Sir New")}, note="the name"),
    *(
        action("draft_step", blank_draft, step.key, note=step.key)
        for step in PRESETS["fifth"].creation_steps
    ),
    *(action("acquire", knight, kind, send=HOLDING, note=kind) for kind in HOLDING_FORMS),
    action("hang_portrait", knight, send={"picture": picture}, by="player"),
]
PARTING = [
    action("export_campaign"),
    action("leave", by="player"),
    action("delete_campaign", send={"name": lambda world: world.campaign.name}),
    outside("import_campaign", send={"archive": archive}),
    outside("sign_in", send={"username": lambda w: w.guest.username, "password": PASSWORD}),
    outside("password", send={"old_password": PASSWORD, **twice("the ford at dawn")}),
    outside("delete_account", send={"password": PASSWORD}, by="player"),
    outside("reset_password", seneschal.reset_link, send=twice("the ford at dawn"), by="guest"),
    outside("set_up", seneschal.owners_link, send=NEWCOMER, by="guest"),
    outside("join", seneschal.invitation, send=NEWCOMER, by="guest", note="with no account"),
]
"""Each would end the tour, or add another campaign to it, and so is only ever rehearsed."""
