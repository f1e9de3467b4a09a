from dataclasses import replace

from campaign.access import visible_line
from campaign.operations.entries import undo
from campaign.typed_dice import TypedDice
from characters.holdings import holdings_of
from characters.models import Item, Wound, wounds_of
from rolls.fights.exchanges import Exchange
from rolls.fights.melee import Melee, find_fight, open_fights
from rolls.operations import blows, fights, tending, wounds
from rulebook.fights.reckoning import wound_key
from rulebook.fights.rounds import RULED
from tests.benchmark.row import action, page, panel
from tests.benchmark.rows.rolls import with_chips
from tests.benchmark.scenes import knight


def peace(world):
    for fight in open_fights(world.campaign):
        for turn in Melee(fight).pending:
            undo(world.gm, world.campaign.entries.get(number=turn.number))
        fights.end_fight(world.gm, fight)
    if hurt := [each for each in (world.knight, _friend(world)) if wounds_of(each.pk)]:
        wounds.pass_weeks(world.gm, hurt, 52, 25)


def _fight(world):
    """The timed knight and one other, against three Saxons."""
    peace(world)
    muster = fights.Muster([world.knight, _friend(world)], template="saxon-raider", copies=3)
    return find_fight(world.id, fights.start_fight(world.gm, "The ford", muster).number)


def _friend(world):
    return world.players[1][1]


def begun(world):
    return _fight(world).number


def under_way(world):
    """Both knights have struck, and the GM has applied one of the two."""
    fight = _fight(world)
    blows.apply_round(world.gm, blows.strike(world.gm, fight, 1))
    blows.strike(world.player, fight, 0)
    return fight.number


def struck(world):
    return blows.strike(world.player, _fight(world), 0).number


def a_new_wound(world):
    """The open round's form, with each wound made 2 and one more given."""
    (turn,) = Melee(open_fights(world.campaign)[0]).pending
    told = Exchange(visible_line(world.gm.seat, turn.number)).worked.consequences
    return {each.key: 2 for each in told} | {wound_key(0, RULED): 3}


def stopped(world):
    """A round that has had the knight's first roll typed in, and waits for the second."""
    return blows.strike(replace(world.player, typed=TypedDice("5")), _fight(world), 0).number


def friend(world):
    return _friend(world).pk


def wound(world):
    peace(world)
    wounds.give_wound(world.gm, _friend(world), 15, "A boar", needs_chirurgery=True)
    return wounds_of(friend(world))[-1].pk


def unaccepted(world):
    """A First Aid roll by a knight who has chips, and so hasn't been taken at their word."""
    with_chips(world)
    hurt = Wound.objects.get(pk=wound(world))
    return tending.give_first_aid(world.player, hurt, world.knight).number


def sword(world):
    return holdings_of(Item, world.knight)[0].pk


def pair(world):
    return [world.knight.pk, friend(world)]


NEW_FIGHT = {"template": "saxon-raider", "copies": 3, "knights": pair}

ROWS = [
    action("strike", begun, 0, send={"way": "strike"}, by="player", note="at two foes"),
    action("strike", begun, 1, send={"way": "strike"}),
    action("roll_on", stopped, by="player"),
    action("apply_round", struck),
    panel("amend_round", struck),
    action("amend_round", struck, send=a_new_wound),
    page("fight", under_way),
    page("fight", under_way, by="player", note="a player's"),
    page("sheet", knight, by="player", given=under_way, note="in a fight"),
    panel("fight_rounds", under_way),
    panel("start_fight"),
    action("start_fight", send=NEW_FIGHT, given=peace, note="three new foes"),
    panel("join_fight", begun),
    action("join_fight", begun, send={"template": "bandit"}),
    panel("pair_off", begun),
    action("pair_off", begun, send={"against_0": 2, "against_1": [3, 4]}),
    panel("stance", begun, 0, by="player"),
    action("stance", begun, 1, send={"weapon": "Dagger", "mounted": "on"}),
    panel("end_fight", begun),
    action("end_fight", begun, send={"glory_0": 20, "glory_1": 10}),
    action("damage", knight, send={"weapon": sword}, by="player"),
    panel("new_wound", knight),
    action("new_wound", knight, send={"points": 3, "cause": "A fall"}),
    action(
        "new_wound", knight, send={"points": 25, "cause": "A fall"}, given=begun, note="felling"
    ),
    panel("first_aid", friend, wound, by="player"),
    action("first_aid", friend, wound, send={"healer": knight}, by="player"),
    action("go_on", unaccepted, by="player", note="First Aid"),
    panel("rest", given=wound),
    action("rest", send={"weeks": 4, "skill": 12, "patients": friend}, given=wound),
]
