"""What the demo's GM and player have written into their chronicles."""

from campaign.journal import Actor
from campaign.models import Audience
from chronicle.operations import add_to_chronicle
from seneschal.demo.tales import Tale


def write(tale: Tale, gm: Actor, player: Actor) -> None:
    hero, friend = (each.name for each in tale.heroes[:2])
    foe = next(iter(tale.foes))
    add_to_chronicle(
        gm,
        tale.year - 22,
        "The river rose in one night and took the old bridge. The fathers of "
        f"[[{hero}]] and [[{friend}]] held the far bank until the last cart was over, and the "
        "two houses have ridden together ever since.",
        "The year of the flood",
    )
    add_to_chronicle(
        player,
        tale.year + 1,
        f"We were nine days out, and it rained on eight of them. [[{friend}]] says that it was "
        "*all* my idea. Let the record show:\n\n"
        "- that I was against the short cut\n- that the horse was found",
        "As I remember it",
    )
    add_to_chronicle(
        gm,
        tale.year + 1,
        f"[[{foe}]] watched them pass, and knew the arms of [[{hero}]]. **He has not forgotten "
        "the bridge.**",
        audience=Audience.GMS,
    )
