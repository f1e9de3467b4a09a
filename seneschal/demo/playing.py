"""Plays a tale with seeded dice, so that every demo has the same history."""

from dataclasses import dataclass
from random import Random

from campaign.access import Shown
from campaign.journal import Actor
from campaign.models import Adventure, Entry, Seat, User
from campaign.operations import seats
from campaign.operations.campaigns import found_campaign
from characters.models import Character
from characters.operations.arrivals import make_npcs
from characters.operations.people import edit_character, make_character
from characters.queries import sheet_of
from rolls.facts.rolls import Rolled
from rolls.operations import adventures, calls, chips, results, rolling
from rulebook.dice import RandomDice
from rulebook.outcomes import Outcome
from seneschal.demo import annals, fights, houses
from seneschal.demo.tales import DISASTERS, PLAYER, TRIUMPHS, Hero, Quest, Tale
from winter.operations import pass_whole_winter

ROLLS_EACH = 5


@dataclass(frozen=True)
class Player:
    actor: Actor
    knight: Character
    hero: Hero


def play(tale: Tale, gm_account: User, player_account: User) -> None:
    chance = Random(tale.name)
    gm = Actor(
        found_campaign(gm_account, tale.name, tale.preset, tale.year), dice=RandomDice(chance)
    )
    players = [_sit_down(gm, hero, player_account) for hero in tale.heroes]
    for name, template in tale.foes.items():
        make_npcs(gm, name, template, age=chance.randint(30, 60), shown=Shown.NAME)
    make_npcs(gm, template="bandit", copies=3)
    for player in players:
        houses.found(gm, player.knight, player.hero, chance)

    knights = [player.knight for player in players]
    for quest in tale.quests:
        adventure = _ride(gm, players, quest, chance)
        if quest is tale.quests[-1]:
            fights.ambush(gm, knights)
            calls.request_rolls(gm, knights, [quest.stat], -2, quest.stakes)
        else:
            _answer(gm, players, quest)
            adventures.close_adventure(
                gm,
                adventure,
                {each.pk: quest.glory + 50 * chance.randint(-1, 4) for each in knights},
            )
            pass_whole_winter(gm)
    annals.write(tale, gm, players[0].actor)


def _sit_down(gm: Actor, hero: Hero, account: User) -> Player:
    campaign = gm.seat.campaign
    seats.add_seat(gm, hero.player)
    seat: Seat = campaign.seats.get(name=hero.player)
    if hero.player == PLAYER:
        seats.invite(gm, seat=seat)
        seat = seats.accept_invitation(campaign.invitations.get(seat=seat), account)
    actor = Actor(seat, dice=gm.dice)
    if hero.style:
        seats.choose_style(actor, seat, hero.style)
    knight = campaign.characters.get(pk=make_character(actor, hero.name, seat=seat).about or 0)
    sheet = sheet_of(knight)
    scores = {name: (sheet.score(name), score) for name, score in hero.scores.items()}
    details = {"gender": hero.gender, "faith": hero.faith, "homeland": "Salisbury"}
    edit_character(actor, knight, scores=scores, details={k: ("", v) for k, v in details.items()})
    knight.refresh_from_db()
    return Player(actor, knight, hero)


def _ride(gm: Actor, players: list[Player], quest: Quest, chance: Random) -> Adventure:
    opened = adventures.open_adventure(gm, quest.title, [player.knight for player in players])
    for _ in range(ROLLS_EACH):
        for player in players:
            stat = chance.choice([*player.hero.scores, "Valorous", "Honor"])
            entry = rolling.roll(player.actor, player.knight, stat, chance.choice([0, 0, 0, -5, 5]))
            _make_the_most_of(entry, player, chance)
    assert opened.adventure
    return opened.adventure


def _make_the_most_of(entry: Entry, player: Player, chance: Random) -> None:
    assert isinstance(entry.fact, Rolled)
    outcome = entry.fact.outcome
    player.knight.refresh_from_db()
    if outcome.memorable:
        story = chance.choice(TRIUMPHS if outcome.succeeds else DISASTERS)
        results.note(player.actor, entry, "How it went", story)
    elif outcome is Outcome.FAILURE and player.knight.chips > 4:
        chips.spend_chips(player.actor, entry, Outcome.SUCCESS, "Love (Family)")


def _answer(gm: Actor, players: list[Player], quest: Quest) -> None:
    request = calls.request_rolls(gm, [players[0].knight], [quest.stat], stakes=quest.stakes)
    calls.answer_call(players[0].actor, request, 0, quest.stat)
