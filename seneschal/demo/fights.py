"""An ambush, fought to its end."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from campaign.journal import Actor
from campaign.journal.threads import line_of
from characters.models import Character, wounds_of
from characters.queries import sheet_of
from characters.standing import Standing
from rolls.fights.melee import Melee, find_fight
from rolls.operations import blows, fights, sequels, tending
from rolls.operations.wounds import pass_weeks
from rolls.threads import Roll
from rulebook.dice import RandomDice

MOST_ROUNDS = 12
WEEKS_ABED = 6
LEECHS_SKILL = 20


def ambush(gm: Actor, knights: Sequence[Character]) -> None:
    gm = replace(gm, dice=RandomDice(Random(gm.seat.campaign.name)))
    muster = fights.Muster(knights, template="saxon-raider", copies=len(knights) + 1)
    fight = find_fight(
        gm.seat.campaign_id, fights.start_fight(gm, "Saxons at the ford", muster).number
    )
    for place in list(range(len(knights))) * MOST_ROUNDS:
        melee = Melee(fight)
        foes = melee.opponents(melee[place]) or [foe for foe in melee.foes if foe.is_up]
        if foes and melee[place].is_up:
            blows.apply_round(gm, blows.strike(gm, fight, place, foe=foes[0].place))

    rules = gm.seat.campaign.rules
    spoils = rules.preset.fighting.spoils
    fights.end_fight(gm, fight, Melee(fight).glory_earned(spoils) if spoils else None)
    awake = [each for each in knights if not Standing(rules, each, sheet_of(each)).is_unconscious]
    # Only each knight's first wound, so that a visitor finds some left to tend.
    for knight in knights:
        healers = [each for each in awake if each != knight]
        if healers and (wounds := wounds_of(knight.pk)):
            aid = tending.give_first_aid(gm, wounds[0], healers[0])
            if Roll(line_of(aid)).sequel:
                sequels.go_on(gm, aid)
    if fallen := [each for each in knights if each not in awake]:
        pass_weeks(gm, fallen, WEEKS_ABED, LEECHS_SKILL)
