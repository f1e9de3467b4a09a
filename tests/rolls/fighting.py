"""What the tests of fights share."""

from campaign.journal.threads import line_of
from characters.models import Item, wounds_of
from characters.operations.holdings import acquire
from characters.queries import sheet_of
from characters.standing import Standing
from rolls.fights.exchanges import Exchange
from rolls.fights.melee import Melee, find_fight
from rolls.operations import blows
from rolls.operations.fights import Muster, change_stance, start_fight
from tests.cast import now

CADOC = 0


class Fray:
    """A fight at a table. The knights have the first places, and the foes follow."""

    def __init__(self, table, template="bandit", copies=1, knights=None, **muster):
        self.table = table
        muster = Muster(knights or [table.cadoc], template=template, copies=copies, **muster)
        self.entry = start_fight(table.gm, "The ford", muster)
        self.fight = find_fight(table.id, self.entry.number)

    @property
    def melee(self):
        return Melee(now(self.fight))

    def __getitem__(self, place):
        return self.melee.everyone[place]

    def strike(self, *faces, place=CADOC, by=None, **how):
        self.table.dice.load(*faces)
        return blows.strike(by or self.table.gm, self.fight, place, **how)

    def apply(self, struck, *faces, **how):
        self.table.dice.load(*faces)
        return blows.apply_round(self.table.gm, struck, **how)

    def round(self, *faces, **how):
        self.apply(struck := self.strike(*faces, **how))
        return struck

    def stance(self, place, **values):
        change_stance(self.table.gm, self.fight, place, values)

    def arm(self, place, name, skill):
        values = {"kind": Item.Kind.WEAPON, "name": name, "skill": skill}
        acquire(self.table.gm, self[place].character, Item, values)
        self.stance(place, weapon=name)

    def url(self, name="fight", *args):
        return self.table.url(name, self.entry.number, *args)


def exchange(struck):
    return Exchange(line_of(struck))


def says(struck):
    return [each.says for each in exchange(struck).reckoned.consequences]


def levels(struck):
    """Of the rolls that the table sees."""
    return [(roll.fact.stat, roll.fact.level) for roll in exchange(struck).rolls]


def hurts(character):
    return [wound.points for wound in wounds_of(character.pk)]


def hit_points(table, character):
    return Standing(table.campaign.rules, now(character), sheet_of(character)).hit_points_left
