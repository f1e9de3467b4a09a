"""The standing cast of the tests, and dice that show what a test tells them to."""

from dataclasses import dataclass, field
from html import unescape
from random import Random

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from campaign.journal import Actor
from campaign.journal.audit import audit
from campaign.models import Campaign, Role, Seat, User
from campaign.operations.campaigns import change_settings, found_campaign
from characters.models import Character
from characters.operations.people import edit_character, make_character
from characters.queries import marks_of, sheet_of
from rolls.operations.adventures import open_adventure
from rolls.operations.rolling import roll
from winter.operations import pass_whole_winter


@dataclass
class LoadedDice:
    """Shows the faces that it was loaded with, and seeded ones once those run out."""

    faces: list[int] = field(default_factory=list)
    chance: Random = field(default_factory=lambda: Random(485))

    def load(self, *faces):
        self.faces = list(faces)

    def roll(self, dice):
        return tuple(
            self.faces.pop(0) if self.faces else self.chance.randint(1, dice.sides)
            for _ in range(dice.count)
        )


class Table:
    """A GM, Cadoc's player, Elen's player and a spectator, in the year 485."""

    def __init__(self, preset, name="Salisbury", **options):
        self.dice = LoadedDice()
        self.gm = Actor(
            found_campaign(account(f"Gwen of {name}"), name, preset, 485), dice=self.dice
        )
        self.id = self.gm.seat.campaign_id
        if options:
            change_settings(self.gm, name, options)
        self.player = self.seat("Perrin")
        self.other = self.seat("Isaura")
        self.spectator = self.seat("Sam", Role.SPECTATOR)
        self.cadoc = self.made(make_character(self.player, "Sir Cadoc", seat=self.player.seat))
        self.elen = self.made(make_character(self.other, "Dame Elen", seat=self.other.seat))

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    def seat(self, name, role=Role.PLAYER):
        campaign = self.campaign
        user = account(f"{name} of {campaign}")
        seat = Seat.objects.create(campaign=campaign, user=user, name=name, role=role)
        return Actor(seat, dice=self.dice)

    def made(self, entry):
        return Character.objects.get(pk=entry.about)

    def set_scores(self, character, scores):
        sheet = sheet_of(character)
        edits = {name: (sheet.score(name), score) for name, score in scores.items()}
        edit_character(self.gm, character, scores=edits)

    def roll(self, character, stat, *faces, **details):
        """A roll that shows these faces. The GM makes it, since a GM can roll for anyone."""
        self.dice.load(*faces)
        return roll(self.gm, character, stat, **details)

    def adventure(self, title="The White Hart", party=None):
        return open_adventure(self.gm, title, party or [self.cadoc, self.elen]).adventure

    def npc(self, name="Sir Bruce"):
        return self.made(make_character(self.gm, name, is_knight=False))

    def pass_winter(self):
        return pass_whole_winter(self.gm)

    def latest(self):
        return self.campaign.entries.latest("number")

    def url(self, name, *args):
        return reverse(name, args=[self.id, *args])

    def faults(self):
        return list(audit(self.campaign))


def account(name):
    return User.objects.create_user(name)


def browser_of(actor, *, htmx=False):
    """A signed-in client. With `htmx` it is answered in place, as a page with JavaScript is."""
    client = Client(headers={"HX-Request": "true"} if htmx else {})
    client.force_login(actor.seat.user)
    return client


def now(row):
    return type(row).objects.get(pk=row.pk)


def score(character, name):
    return sheet_of(character).score(name)


def marks(character):
    return marks_of(character, sheet_of(character))


def words(response):
    """What a person reads in a response."""
    return " ".join(unescape(strip_tags(response.text)).split())
