"""A fight as it stands now."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404
from django.utils.text import get_text_list

from campaign.models import Campaign
from campaign.prepared import prepared
from rolls.models import Fight, Fighter, Turn
from rulebook.derived import divide
from rulebook.fights.fighting import Spoils
from rulebook.refusal import Refusal


class Melee:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.everyone: dict[int, Fighter] = {}
        """By place, with those who have left: an old round may still name them."""
        self.admit(_fighters(fight.pk))

    def admit(self, fighters: Iterable[Fighter]) -> None:
        self.everyone |= {fighter.place: fighter for fighter in fighters}
        self.fighters = [
            each for each in self.everyone.values() if each.present and each.character.present
        ]
        self.knights = [each for each in self.fighters if not each.is_foe]
        self.foes = [each for each in self.fighters if each.is_foe]

    def __getitem__(self, place: int) -> Fighter:
        if (fighter := self.everyone.get(place)) not in self.fighters or not fighter:
            raise Refusal("They are no longer in this fight.")
        return fighter

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        """Those paired with a fighter who are still up."""
        if fighter.is_foe:
            paired = [each for each in self.knights if fighter.place in each.against]
        else:
            paired = [each for each in self.foes if each.place in fighter.against]
        return [each for each in paired if each.is_up]

    @cached_property
    def turns(self) -> dict[int, Turn]:
        """By place, each knight's latest round."""
        return {turn.place: turn for turn in _latest_turns(self.fight.pk)}

    @property
    def pending(self) -> list[Turn]:
        return [turn for turn in self.turns.values() if not turn.applied]

    @cached_property
    def last_round(self) -> int:
        return max((turn.round for turn in self.turns.values()), default=0)

    def next_round(self, knight: Fighter) -> int:
        """Nobody waits for the others: whoever has had this round begins the next."""
        turn = self.turns.get(knight.place)
        return max(self.last_round, turn.round + 1 if turn else 1)

    def is_due(self, fighter: Fighter, due: int, round_: int) -> bool:
        """Whether a setback meant for the round `due` tells in this one.

        It waits for whoever has sat out the rounds between, while other knights fought on.
        """
        facing = (each for each in self.knights if fighter.place in (each.place, *each.against))
        fought = (self.turns[each.place].round for each in facing if each.place in self.turns)
        return due == round_ or max(fought, default=0) < due < round_

    @cached_property
    def round(self) -> int:
        """The round that the table is in."""
        engaged = [each for each in self.knights if each.is_up and self.opponents(each)]
        if self.pending:
            return self.last_round
        return min(map(self.next_round, engaged), default=max(self.last_round, 1))

    def glory_earned(self, spoils: Spoils) -> dict[int, int]:
        """By place, each player's knight's share of the beaten foes that they faced."""
        earned = {each.place: 0 for each in self.knights if each.character.is_knight}
        for foe in self.foes:
            victors = [each.place for each in self.knights if foe.place in each.against]
            for place in earned.keys() & victors if not foe.is_up else ():
                earned[place] += divide(spoils.glory(foe.character.glory), len(victors))
        return earned


def find_fight(campaign: int, number: int) -> Fight:
    if not (found := _fight(campaign, number)):
        raise Http404
    return found[0]


def open_fights(campaign: Campaign) -> list[Fight]:
    return _open_fights(campaign.pk, campaign.year)


def is_on(campaign: Campaign, fight: Fight) -> bool:
    return fight.is_open and fight.year >= campaign.year


@prepared
def _fight(campaign: int, number: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign, number=number, present=True).select_related(
        "adventure"
    )


@prepared
def _open_fights(campaign: int, year: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign, year__gte=year, is_open=True, present=True)


@prepared
def _fighters(fight: int) -> QuerySet[Fighter]:
    return Fighter.objects.filter(fight=fight).select_related("character").order_by("place")


@prepared
def _latest_turns(fight: int) -> QuerySet[Turn]:
    # From the fighters, so that it costs the same in the hundredth round as in the first.
    turns = Turn.objects.filter(fight=OuterRef("fight"), place=OuterRef("place"), present=True)
    latest = Subquery(turns.order_by("-number").values("pk")[:1])
    return Turn.objects.filter(pk__in=Fighter.objects.filter(fight=fight).values_list(latest))


def names_of(fighters: Iterable[Fighter]) -> str:
    return str(get_text_list([str(each) for each in fighters], "and"))
