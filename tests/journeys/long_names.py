"""A third campaign for the demo's accounts, with every name and figure at its limit."""

from itertools import count
from random import Random

from campaign import limits
from campaign.journal import Actor
from campaign.models import Audience, Campaign, User
from campaign.operations.house_rules import change_house_rule
from characters.models import Horse, Item, Manor
from characters.operations import awards, holdings, kin, papers, people, stats
from chronicle.operations import add_to_chronicle
from rolls.facts.calls import Asked
from rolls.fights.melee import find_fight
from rolls.operations import adventures, blows, calls, fights, results, rolling, wounds
from rulebook.dice import RandomDice
from rulebook.money import PENCE_PER_POUND
from rulebook.sheet import Kind
from seneschal.demo import houses, playing, tales
from winter.operations import open_winter
from winter.operations.playing import roll_winter

WORDS = "GwalchmaiMabGwyarOfTheWesternMarchesWardenOfTheNineFords"
"""Without a space, since that is the hardest to fit."""
KNIGHTS = 8
FORTUNE = (limits.POUNDS - 1) * PENCE_PER_POUND - 1

_serial = count(1)


def text(start, length=limits.NAME):
    return f"{start}{next(_serial)}{WORDS * length}"[:length].strip()


def play(preset="fifth"):
    """Prints the addresses that the first link of each kind doesn't lead to."""
    gm, knights = _two_years(preset)
    knight, campaign = knights[0], gm.seat.campaign
    change_house_rule(gm, "winter.name", text("Winter", 20))
    skill, passion = _endow(gm, knight)
    adventures.close_adventure(gm, campaign.adventures.latest("pk"), {})
    open_winter(gm, campaign.year)
    roll_winter(gm, knight, campaign.year)

    adventures.open_adventure(gm, text("Quest"), knights)
    foes = campaign.characters.filter(name__startswith="Foe")
    begun = fights.start_fight(gm, text("Fight"), fights.Muster(knights, foes))
    blows.strike(gm, find_fight(campaign.pk, begun.number), 0)
    wounds.give_wound(gm, knight, 1, text("Wound"))
    rolling.seek_inspiration(gm, knight, passion, skill)
    results.note(gm, rolling.roll(gm, knight, skill), "How it went", text("Note", limits.NOTE))
    calls.request_rolls(gm, [knight], [skill, passion], -limits.MODIFIER, text("At", limits.NOTE))
    rivals = [Asked(who=each.name, stats=("Sword",), character=each.pk) for each in knights[:2]]
    calls.start_contest(gm, *rivals, text("Stakes"))
    add_to_chronicle(gm, campaign.year, text("Tale", limits.NOTE), text("Title"))

    home = campaign.get_absolute_url()
    winter = f"{home}winter/{campaign.year}/"
    print(home, knight.get_absolute_url(), f"{home}fights/{begun.number}/", winter)
    print(f"{winter}{knight.pk}/", f"{home}winter/{campaign.year - 1}/", f"{home}search/?q=gwal")


def _two_years(preset):
    players = [tales.PLAYER, *(text("Player") for _ in range(KNIGHTS - 1))]
    heroes = [tales.Hero(text("Sir"), each, {"Sword": 30}, manor=text("Manor")) for each in players]
    quests = [tales.Quest(text("Quest"), 1000, "Awareness", text("Stakes")) for _ in range(2)]
    foes = {text("Foe"): "bandit" for _ in range(2)}
    tale = tales.Tale(text("Campaign"), preset, 9000, tuple(heroes), foes, tuple(quests))
    playing.play(tale, *(User.objects.get(username=name) for name in (tales.GM, tales.PLAYER)))
    campaign = Campaign.objects.get(name=tale.name)
    gm = Actor(campaign.seats.get(user__username=tales.GM), dice=RandomDice(Random(preset)))
    return gm, list(campaign.characters.filter(is_knight=True).order_by("pk"))


def _endow(gm, knight):
    skill, passion = text("Skill", limits.STAT_NAME), text("Passion", limits.STAT_NAME)
    trait, opposite = text("Trait", limits.STAT_NAME), text("Vice", limits.STAT_NAME)
    stats.add_stat(gm, knight, Kind.COMBAT, skill, limits.SCORE)
    stats.add_stat(gm, knight, Kind.PASSION, passion, 19)
    stats.add_stat(gm, knight, Kind.TRAIT, trait, 16, opposite)
    details = {name: text(name) for name in ("homeland", "culture", "lord", "rank", "tags")}
    details["description"] = text("Tall", limits.NOTE)
    edits = {name: (getattr(knight, name), value) for name, value in details.items()}
    people.edit_character(gm, knight, details=edits)
    awards.award(gm, [knight], "glory", limits.GLORY - 100_000, text("For", limits.NOTE))
    awards.award(gm, [knight], "chips", limits.CHIPS - 99)
    awards.enter_payment(gm, knight, FORTUNE, text("Ransom", limits.NOTE))
    for model, values in (
        (Item, {"kind": Item.Kind.WEAPON, "skill": skill, "damage": "10d6+10"}),
        (Horse, {"kind": text("Breed"), "birth_year": 8995}),
        (Manor, {"income": FORTUNE // 2}),
    ):
        holding = {"name": text(model.__name__), "note": text("Note", limits.NOTE), **values}
        holdings.acquire(gm, knight, model, holding)
    holdings.improve(gm, Manor.objects.filter(character=knight).last(), text("Mill"), FORTUNE // 9)
    for tie, born in (kin.Tie.SIBLING, 8980), (kin.Tie.SQUIRE, 8987), (kin.Tie.CHILD, 9000):
        kin.add_relative(gm, knight, tie, kin.Stranger(text("Kin"), born, "man"))
    notes = houses.SHARED_NOTES, text("Notes", 2 * limits.NOTE)
    papers.write_notes(gm, knight, Audience.TABLE, {"text": notes})
    return skill, passion
