"""Carrying out what the rulebook says that a winter does."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign import limits
from campaign.journal import Act
from campaign.models import Entry
from characters.family import verify_family
from characters.models import Character, Check, Horse, Item, Manor
from characters.operations.awards import add_to, pay
from characters.operations.checks import erase_checks
from characters.operations.kin import Stranger, take_in, wed
from characters.operations.stats import store_sheet
from rolls.operations.wounds import heal_all
from rulebook.winter import effects
from rulebook.winter.figures import Step
from winter.forecasts import Forecast
from winter.models import Barrenness

_KINSHIP = (effects.Arrival, effects.Wedding, effects.Death)


def apply_all(act: Act, entry: Entry, ahead: Sequence[Forecast]) -> None:
    # One row for each person, since one household's winter can touch the head of another.
    people = {forecast.character.pk: forecast.character for forecast in ahead}
    settled = [pk for each in ahead if Step.CHECKS in each.course.done for pk in each.checks]
    erase_checks(act, entry, Check.objects.filter(pk__in=settled))
    for forecast in ahead:
        _Steward(act, entry, forecast.character, people).apply(forecast)
    if changed := [
        each.character
        for each in ahead
        if any(isinstance(effect, _KINSHIP) for effect in each.course.effects)
    ]:
        verify_family(act.seat, *changed)


@dataclass
class _Steward:
    act: Act
    entry: Entry
    head: Character
    people: dict[int, Character]

    def apply(self, forecast: Forecast) -> None:
        act, entry, course = self.act, self.entry, forecast.course
        store_sheet(act, entry, forecast.house.sheet, course.sheet)
        act.change(
            entry,
            self.head,
            chips=course.chips,
            level_rewarded=course.rewarded.number,
            glory_rewarded=course.rewarded.glory,
            reputation=course.reputation,
        )
        for effect in course.effects:
            self._carry_out(effect)

    def _carry_out(self, effect: effects.Effect) -> None:
        act, entry, head = self.act, self.entry, self.head
        match effect:
            case effects.Earned(glory, reason):
                add_to(act, entry, head, "glory", glory, reason)
            case effects.Paid(pence, reason, manor):
                pay(act, entry, head, pence, reason, manor)
            case effects.Arrival():
                self._take_in(effect)
            case effects.Wedding(first, second):
                couple = self._person(first), self._person(second)
                wed(act, entry, *couple, entry.year, with_glory=False)
            case effects.Death(person):
                act.change(entry, self._person(person), died=entry.year)
            case effects.LastBirth(mother):
                act.add(entry, Barrenness(character=self._person(mother)))
            case effects.SquireLeft(squire):
                act.change(entry, self._person(squire), squire_of_id=None)
            case effects.HorseLost(pk):
                act.change(entry, Horse.objects.get(pk=pk), present=False)
            case effects.HorseWeakened(pk):
                horse = Horse.objects.get(pk=pk)
                act.change(entry, horse, note=_with(horse.note, f"Weakened in {entry.year}."))
            case effects.ArmourWorn(pk, points):
                armour = Item.objects.get(pk=pk)
                act.change(entry, armour, protection=armour.protection - points)
            case effects.ManorGained(name, income):
                act.add(entry, Manor(character=head, name=name, income=income))
            case effects.Advantage(words):
                act.change(entry, head, description=_with(head.description, f"Advantage: {words}."))
            case effects.Healed():
                heal_all(act, entry, [head])

    def _take_in(self, arrival: effects.Arrival) -> None:
        person = arrival.person
        stranger = Stranger(person.name, self.entry.year - (person.age or 0), person.gender)
        parents = zip(
            ("first_parent", "second_parent"), map(self._person, arrival.parents), strict=False
        )
        row = take_in(
            self.act, self.head, stranger, description=arrival.description, **dict(parents)
        )
        self.act.add(self.entry, row)
        add_to(self.act, self.entry, row, "glory", arrival.glory, "Opening Glory")
        # Under the stand-in for an id, which the household's later effects go on using.
        self.people[person.id] = row

    def _person(self, pk: int) -> Character:
        if pk not in self.people:
            self.people[pk] = Character.objects.get(pk=pk)
        return self.people[pk]


def _with(text: str, sentence: str) -> str:
    """Where there is no room, the text is left whole, and the report still has the sentence."""
    longer = f"{text} {sentence}".strip()
    return longer if len(longer) <= limits.NOTE else text
