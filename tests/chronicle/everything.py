"""A campaign in which everything has been done at least once."""

from random import Random

from django.test import Client

from characters.models import KnightDraft
from characters.operations import making
from rulebook.creation.chance import random_knight
from tests.benchmark.rows import APPS
from tests.benchmark.world import World
from tests.cast import now


def play_everything():
    """Every address has a row in the benchmark, so a new action is played here from its start."""
    world = World(seed=1)
    world.ride(5)
    world.end_year()
    clients = {"gm": Client(), "player": Client()}
    clients["gm"].force_login(world.gm.seat.user)
    clients["player"].force_login(world.player.seat.user)
    for rows in APPS:
        world.ride(5)
        for row in (row for row in rows if row.kind == "action" and row.in_campaign):
            asked = row.request(world)
            clients[row.by].post(asked["path"], asked["form"], headers={"HX-Request": "true"})
    knight_the_heir(world.gm)
    return world.campaign


def knight_the_heir(gm):
    draft = KnightDraft.objects.filter(present=True).exclude(heir=None).latest("pk")
    making.revise_draft(draft, lambda _: random_knight(gm.seat.campaign.rules, Random(1))[0])
    making.finish_draft(gm, draft)
    return now(draft.heir)
