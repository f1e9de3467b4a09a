"""Who is whose, and which of that can't be so. Any year may be unknown."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import Self

from rulebook.refusal import Refusal

# A child conceived before a parent dies can be born in the next year, and no later.
YEARS_POSTHUMOUS = 1


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    born: int | None = None
    died: int | None = None
    parents: tuple[int, ...] = ()
    gender: str = ""
    """Only for naming relations. No rule depends on it."""


@dataclass(frozen=True, slots=True)
class Marriage:
    first: int
    second: int
    year: int | None = None


@dataclass(frozen=True)
class Family:
    people: Mapping[int, Person]
    marriages: tuple[Marriage, ...]

    @classmethod
    def of(cls, people: Iterable[Person], marriages: Iterable[Marriage]) -> Self:
        """A tie to anyone who isn't among these people is dropped, and leaves no trace."""
        known = {person.id: person for person in people}
        for person in known.values():
            if not known.keys() >= set(person.parents):
                parents = tuple(each for each in person.parents if each in known)
                known[person.id] = replace(person, parents=parents)
        return cls(known, tuple(m for m in marriages if m.first in known and m.second in known))

    def verify(self, this_year: int | None = None) -> None:
        verify_kinship(self.people.values(), self.marriages)
        lives = (year for each in self.people.values() for year in (each.born, each.died))
        latest = max(filter(None, (*lives, *(each.year for each in self.marriages))), default=0)
        if this_year is not None and latest > this_year:
            raise Refusal(f"It is {this_year}, so {latest} is still to come.")


def verify_kinship(people: Iterable[Person], marriages: Iterable[Marriage] = ()) -> None:
    """Refuse an impossible family, with the reason. Pass it as it would be after a change."""
    family = {person.id: person for person in people}
    for person in family.values():
        _verify_life(person)
        _verify_parents(person, family)
    _verify_descent(family)
    for marriage in marriages:
        _verify_marriage(marriage, family)


def ancestors(person: Person, family: Mapping[int, Person]) -> dict[int, int]:
    """Each ancestor's distance in generations, by the shortest way: 1 for a parent."""
    found: dict[int, int] = {}
    rank, generations = [person], 1
    while rank:
        parents = {p for child in rank for p in child.parents if p in family and p not in found}
        found |= dict.fromkeys(parents, generations)
        rank, generations = [family[parent] for parent in parents], generations + 1
    return found


def steps_from(starts: Iterable[int], ties: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Everyone whom the ties lead to, either way, and how many it takes from the nearest start."""
    linked = defaultdict(list)
    for one, other in ties:
        linked[one].append(other)
        linked[other].append(one)
    steps = dict.fromkeys(starts, 0)
    for person in (reached := list(steps)):
        for other in linked[person]:
            if other not in steps:
                steps[other] = steps[person] + 1
                reached.append(other)
    return steps


def _verify_life(person: Person) -> None:
    if person.born is not None and person.died is not None and person.died < person.born:
        raise Refusal(
            f"{person.name} can't die in {person.died}, before being born in {person.born}."
        )


def _verify_parents(child: Person, family: Mapping[int, Person]) -> None:
    if len(child.parents) > 2:
        raise Refusal(f"{child.name} can have at most two parents.")
    if len(set(child.parents)) < len(child.parents):
        raise Refusal(f"{child.name}'s parents must be two different people.")
    if any(parent not in family for parent in child.parents):
        raise Refusal(f"One of {child.name}'s parents isn't among these people.")
    if child.born is not None:
        _verify_alive_for_birth(child.name, child.born, [family[each] for each in child.parents])


def _verify_alive_for_birth(child: str, year: int, parents: Iterable[Person]) -> None:
    dead = [
        (each.died, each.name) for each in parents if each.died is not None and each.died < year
    ]
    for died, name in dead:
        if year > died + YEARS_POSTHUMOUS:
            raise Refusal(f"{child} can't be born in {year} to {name}, who died in {died}.")
    if len(dead) == 2:
        raise Refusal(f"{child} can't be born in {year}, after both parents had died.")


def _verify_descent(family: Mapping[int, Person]) -> None:
    # The latest known birth at or above each person, so that an unknown year hides nothing.
    latest: dict[int, tuple[int, str]] = {}
    for person in _parents_first(family):
        above = max((latest[each] for each in person.parents if each in latest), default=None)
        verb, year = ("die", person.died) if person.born is None else ("be born", person.born)
        if above and year is not None and year <= above[0]:
            raise Refusal(
                f"{person.name} can't {verb} in {year} and descend from {above[1]}, "
                f"who was born in {above[0]}."
            )
        if known := above if person.born is None else (person.born, person.name):
            latest[person.id] = known


def _parents_first(family: Mapping[int, Person]) -> list[Person]:
    sorter = TopologicalSorter({person.id: person.parents for person in family.values()})
    try:
        return [family[each] for each in sorter.static_order()]
    except CycleError as error:
        name = family[error.args[1][0]].name
        raise Refusal(f"That would make {name} their own ancestor.") from None


def _verify_marriage(marriage: Marriage, family: Mapping[int, Person]) -> None:
    if marriage.first not in family or marriage.second not in family:
        raise Refusal("One of that couple isn't among these people.")
    first, second = family[marriage.first], family[marriage.second]
    if first is second:
        raise Refusal(f"{first.name} can't marry themselves.")
    for person, spouse in ((first, second), (second, first)):
        if spouse.id in ancestors(person, family):
            raise Refusal(f"{person.name} can't marry {spouse.name}, who is their ancestor.")
        if marriage.year is not None:
            _verify_alive_to_marry(person, marriage.year)
        if person.born is not None and spouse.died is not None and spouse.died < person.born:
            raise Refusal(
                f"{person.name} was born in {person.born}, and can't marry {spouse.name}, "
                f"who died in {spouse.died}."
            )


def _verify_alive_to_marry(person: Person, year: int) -> None:
    if person.born is not None and year < person.born:
        raise Refusal(f"{person.name} can't marry in {year}, before being born in {person.born}.")
    if person.died is not None and year > person.died:
        raise Refusal(f"{person.name} can't marry in {year}, after dying in {person.died}.")
