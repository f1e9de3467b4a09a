from functools import partial

from campaign.models import Adventure, Entry
from chronicle.review.index import catch_up
from rolls.operations.results import note
from tests.benchmark.row import page
from tests.benchmark.rows.campaign import any_entry
from tests.benchmark.scenes import knight, rolled, stat
from tests.benchmark.world import FIRST_YEAR


def indexed(world):
    catch_up(world.campaign)


def one_roll_behind(world):
    indexed(world)
    rolled()(world)


def rare_word(world):
    """On an entry of the first year, so that the whole log lies between it and the reader."""
    note(world.gm, world.campaign.entries.get(number=20), "Complication", "A wyvern")
    indexed(world)


def full_adventure(world):
    """The last adventure that was played through, with its four hundred entries."""
    return Adventure.objects.filter(is_open=False, present=True).latest("pk").pk


def retold(world):
    """A new entry in that adventure, so that its recap has to be worked out again."""
    opening = Entry.objects.filter(adventure=full_adventure(world)).earliest("number")
    note(world.gm, opening, "Complication", world.name("Ambush"))


def any_adventure(world):
    return world.chance.choice(Adventure.objects.filter(present=True).values_list("pk", flat=True))


review = partial(page, given=indexed, by="player")
CRITICALS = {"knight": knight, "outcome": "critical"}

ROWS = [
    review("log", send=CRITICALS, note="filtered"),
    review("log", send=CRITICALS | {"before": 1500}, note="filtered, the last page"),
    review("log", send=CRITICALS, given=one_roll_behind, note="filtered, just after a roll"),
    review(
        "log", send={"knight": knight, "stat": stat, "before": any_entry}, note="filtered, unread"
    ),
    review("log", send={"words": "wyvern"}, given=rare_word, note="a rare word"),
    review("log", send=CRITICALS | {"kind": "chip", "words": "Saxon ford"}, note="no match"),
    review("luck"),
    review("luck", send={"adventure": any_adventure}, note="unread, of an adventure"),
    review("recap", full_adventure),
    review("recap", full_adventure, given=retold, note="unread"),
    review("recap_markdown", full_adventure, aside=True),
    review("log_csv", send={"year": FIRST_YEAR + 1}, note="a year", aside=True),
    review("log_json", send={"year": FIRST_YEAR + 1}, note="a year", aside=True),
]
