"""Who is in the sample campaigns, and what befalls them."""

from collections.abc import Mapping
from dataclasses import dataclass

GM = "Gwen"
PLAYER = "Perrin"


@dataclass(frozen=True)
class Hero:
    name: str
    player: str
    scores: Mapping[str, int]
    """The stats that set them apart, which are also those that they roll most."""
    style: str = ""
    gender: str = "man"
    faith: str = "British Christian"
    manor: str = ""


@dataclass(frozen=True)
class Quest:
    title: str
    glory: int
    stat: str
    stakes: str


@dataclass(frozen=True)
class Tale:
    name: str
    preset: str
    year: int
    heroes: tuple[Hero, ...]
    foes: Mapping[str, str]
    """Each one's template."""
    quests: tuple[Quest, ...]
    """One for each year. The last is still being played."""


TALES = (
    Tale(
        "The Ford of Withies",
        "gurps",
        485,
        (
            Hero(
                "Sir Cadoc of Tisbury",
                PLAYER,
                {"Sword": 15, "Lance": 13, "Horsemanship": 13, "Awareness": 13, "Just": 16},
                manor="Tisbury",
            ),
            Hero(
                "Dame Elen the Heron",
                "Isaura",
                {"Courtesy": 15, "Sword": 13, "Intrigue": 14, "Orate": 13, "Merciful": 16},
                gender="woman",
                manor="Heronsey",
            ),
            Hero(
                "Sir Brannoc Longshanks",
                "Tomas",
                {"Axe": 15, "Hunting": 14, "Shield": 13, "Folk Lore": 13, "Reckless": 16},
                faith="Pagan",
            ),
            Hero(
                "Sir Idwal the Younger",
                "Maud",
                {"Lance": 15, "First Aid": 14, "Heraldry": 13, "Singing": 14, "Pious": 16},
            ),
        ),
        {"Wulfmar the Toll-Taker": "bandit", "Lady Annis of the Weir": "lady"},
        (
            Quest("The Miller’s Bell", 150, "Awareness", "Hear the bell under the millpond."),
            Quest(
                "A Hind with a Silver Collar", 250, "Hunting", "Keep the trail, or be benighted."
            ),
            Quest("Three Nights at Coldharbour", 400, "Courtesy", "Beg a roof from an old enemy."),
            Quest("The Toll at Withy Ford", 0, "Awareness", "Spot the archers in the osiers."),
        ),
    ),
    Tale(
        "The Marches of Aldermere",
        "fifth",
        510,
        (
            Hero(
                "Dame Sulwen of Harnham",
                PLAYER,
                {"Sword": 21, "Lance": 15, "Awareness": 12, "Courtesy": 10, "Generous": 16},
                style="roll-high",
                gender="woman",
                manor="Harnham",
            ),
            Hero(
                "Sir Gwrgi the Red",
                "Tomas",
                {"Sword": 16, "Flail": 15, "Hunting": 13, "Battle": 14, "Vengeful": 16},
            ),
            Hero(
                "Sir Marchell of the Mere",
                "Isaura",
                {"Lance": 17, "Sword": 14, "Orate": 12, "Faerie Lore": 11, "Honest": 17},
            ),
        ),
        {"The Knight of the Drowned Tower": "veteran", "Abbot Tudwal": "priest"},
        (
            Quest("The Reeve’s Two Daughters", 200, "Intrigue", "Learn which of them is lying."),
            Quest("Beacons on the Downs", 350, "Battle", "Hold the line until the earl comes."),
            Quest("The Drowned Tower", 0, "Awareness", "Find the causeway before the tide turns."),
        ),
    ),
)

TRIUMPHS = (
    "They are still telling it in the kitchens.",
    "Even the earl stood up to see.",
    "Done so lightly that it looked like luck.",
)
DISASTERS = (
    "In front of the whole household, of course.",
    "Nobody speaks of it on the ride home.",
    "A goose was involved.",
)
