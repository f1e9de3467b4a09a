"""The benchmark's campaign, played through the real operations with seeded dice."""

from itertools import count
from random import Random

from campaign.journal import Actor
from campaign.models import Campaign, Invitation, Seat, User
from campaign.operations.campaigns import change_settings, found_campaign
from characters.models import Character
from characters.operations.awards import award
from characters.operations.people import make_character
from characters.parties import open_adventures
from characters.queries import knights_of, sheet_of
from rolls.operations import adventures, calls, results, rolling
from rulebook.dice import RandomDice
from tests.benchmark.history import last_ids
from winter.operations import close_winter, open_winter

FIRST_YEAR = 485
STORY = "The ford ran high that spring, and the Saxons held the far bank until dusk."


class World:
    """A GM, and players with a knight each. `player` and `knight` are the first of those."""

    def __init__(self, seed):
        self.chance, self._serials = Random(seed), count(1)
        self.dice = RandomDice(self.chance)
        seat = found_campaign(User.objects.create_user("Gwen"), "Salisbury", "fifth", FIRST_YEAR)
        self.id, self.gm = seat.campaign_id, Actor(seat, dice=self.dice)
        change_settings(self.gm, "Salisbury", {"chips": True})
        self.guest = User.objects.create_user("Guest")
        self.players = [self.seat_player() for _ in range(5)]
        self.player, self.knight = self.players[0]
        self.stats = list(sheet_of(self.knight).names())

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def knights(self):
        return knights_of(self.id)

    @property
    def adventure(self):
        return open_adventures(self.campaign)[-1]

    def name(self, title):
        return f"{title} {next(self._serials)}"

    def stat(self):
        return self.chance.choice(self.stats)

    def seat_player(self):
        user = User.objects.create_user(self.name("Player"))
        seat = Seat.objects.create(campaign_id=self.id, user=user, name=user.username)
        player = Actor(seat, dice=self.dice)
        joined = make_character(player, self.name("Sir Knight"), seat=seat)
        return player, Character.objects.get(pk=joined.about)

    def ride(self, entries, npcs=1):
        """Open an adventure, and play until it has about this many entries."""
        last = self.campaign.last_entry + entries
        adventures.open_adventure(self.gm, self.name("Quest"), self.knights)
        for _ in range(npcs):
            make_character(self.gm, self.name("Saxon"), is_knight=False)
        while self._take_a_turn().number < last:
            pass

    def end_adventures(self):
        for adventure in open_adventures(self.campaign):
            adventures.close_adventure(self.gm, adventure, {each.pk: 50 for each in self.knights})

    def end_year(self):
        self.end_adventures()
        campaign = self.campaign
        if not campaign.winter_open:
            open_winter(self.gm, campaign.year)
        close_winter(self.gm, campaign.year)

    def hold_still(self):
        self._held = last_ids()

    def tidy(self):
        """Take away what was added since `hold_still`, so that each round meets the same table."""
        for model, last in self._held.items():
            added = model._base_manager.filter(pk__gt=last)
            if "present" in getattr(model, "journaled", ()):
                added.filter(present=True).update(present=False)
            elif model is Seat:
                added.update(removed=True, user=None)
            elif model is Invitation:
                added.update(closed=True)

    def _take_a_turn(self):
        (player, knight), stat, luck = self.chance.choice(self.players), self.stat(), self.chance
        match luck.choices(["roll", "story", "request", "award"], [80, 10, 7, 3]):
            case ["story"]:
                return results.note(player, rolling.roll(player, knight, stat), "Attempted", STORY)
            case ["request"]:
                request = calls.request_rolls(self.gm, [knight], [stat], stakes=STORY)
                return calls.answer_call(player, request, 0, stat)
            case ["award"]:
                return award(self.gm, knights=[knight], tally="glory", amount=10, reason=STORY)
        return rolling.roll(player, knight, stat, luck.choice([0, 0, 0, -5, 5]))
