"""The benchmark's campaign, played through the real operations with seeded dice."""

from itertools import count
from random import Random

from django.db.models import F

from campaign.journal import Actor
from campaign.models import Campaign, Invitation, Seat, User
from campaign.operations.campaigns import change_settings, found_campaign
from characters.models import Character, Horse, Manor, Marriage
from characters.operations import holdings, kin
from characters.operations.awards import award
from characters.operations.kin import Stranger, Tie
from characters.operations.people import make_character
from characters.parties import open_adventures
from characters.queries import knights_of, sheet_of
from rolls.operations import adventures, calls, results, rolling
from rulebook.dice import RandomDice
from rulebook.money import MANOR_YIELD
from tests.benchmark.history import last_ids
from winter.operations import pass_whole_winter

FIRST_YEAR = 485
A_GENERATION = 25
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
        knight = Character.objects.get(pk=joined.about)
        self._found_house(knight)
        return player, knight

    def relative(self, character, tie, born, other_parent=None):
        stranger = Stranger(self.name("Kinsman"), born, self.chance.choice(["man", "woman"]))
        return _newcomer(kin.add_relative(self.gm, character, tie, stranger, other_parent))

    def spouse(self, character, year):
        stranger = Stranger(self.name("Lady"), character.birth_year, "woman")
        return _newcomer(kin.marry(self.gm, character, stranger, year))

    def ride(self, entries, npcs=1):
        """Open an adventure, and play until it has about this many entries."""
        last = self.campaign.last_entry + entries
        adventures.open_adventure(self.gm, self.name("Quest"), self.knights)
        self._bring_households_up_to_date()
        for _ in range(npcs):
            self._meet_a_saxon()
        while self._take_a_turn().number < last:
            pass

    def end_adventures(self):
        for adventure in open_adventures(self.campaign):
            adventures.close_adventure(self.gm, adventure, {each.pk: 50 for each in self.knights})

    def end_year(self):
        self.end_adventures()
        pass_whole_winter(self.gm)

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

    def _found_house(self, knight):
        """Four generations, a squire and a manor."""
        born, year = knight.birth_year, self.campaign.year
        father = self.relative(knight, Tie.PARENT, born - A_GENERATION)
        self.relative(father, Tie.PARENT, born - 2 * A_GENERATION)
        self.relative(father, Tie.CHILD, born + 4, self.spouse(father, born + 3))
        wife = self.spouse(knight, year - 3)
        for age in (2, 1):
            self.relative(knight, Tie.CHILD, year - age, wife)
        self.relative(knight, Tie.SQUIRE, year - 15)
        holdings.acquire(self.gm, knight, Manor, {"name": self.name("Ham"), "income": MANOR_YIELD})

    def _meet_a_saxon(self):
        """A year's NPCs are one family: a couple, and then their children."""
        this_year = Character.objects.filter(first_year=self.campaign.year, name__contains="Saxon")
        elders = list(this_year.order_by("pk")[:2])
        age = 20 if len(elders) == 2 else 20 + A_GENERATION
        joined = make_character(self.gm, self.name("Saxon"), is_knight=False, age=age)
        saxon = Character.objects.get(pk=joined.about)
        if len(elders) == 1:
            kin.marry(self.gm, elders[0], saxon, saxon.birth_year + 20)
        elif elders:
            kin.add_relative(self.gm, elders[0], Tie.CHILD, saxon, elders[1])

    def _bring_households_up_to_date(self):
        """Repeating a year leaves the knights no older, so their households must keep step."""
        knight = Character.objects.select_related("first_parent").get(pk=self.knight.pk)
        if years := knight.birth_year - knight.first_parent.birth_year - A_GENERATION:
            household = Character.objects.filter(is_kin=True, is_knight=False)
            # The copies of whoever was born or married in the repeated year become strangers.
            copies = household.filter(first_year__gt=FIRST_YEAR + 1)
            Marriage.objects.filter(second__in=copies).update(present=False)
            copies.update(
                is_kin=False, seat=None, first_parent=None, second_parent=None, squire_of=None
            )
            household.update(birth_year=F("birth_year") + years, died=F("died") + years)
            Marriage.objects.exclude(first__seat=None).update(year=F("year") + years)
            Horse.objects.exclude(character__seat=None).update(birth_year=knight.birth_year + 16)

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


def _newcomer(entry):
    return Character.objects.get(pk=entry.fact.newcomer)
