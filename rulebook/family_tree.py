"""The family around one person, laid out to be drawn.

Generations step to the right and everyone has a row of their own, so a large family grows down
the page and five generations fit a phone. A spouse hangs below the person, and a couple's children
below the spouse, which keeps half-siblings apart. No line ever crosses another: someone who belongs
in two places, as when cousins marry, gets a second box.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Literal

from rulebook.kinship import Marriage, Person
from rulebook.refusal import Refusal

BOX_WIDTH, BOX_HEIGHT = 176, 44
ROW_GAP, BRANCH_GAP = 8, 24
SPOUSE_INDENT, GENERATION_INDENT = 20, 40
_STEM = 9

Bond = Literal["descent", "marriage", "unwed"]


@dataclass(frozen=True, slots=True)
class Box:
    person: Person
    x: int
    y: int
    focus: bool
    again: bool
    """This person already has a box higher up."""
    more: bool
    """This person has a parent, child or spouse whom only their own tree shows."""
    spouse: bool
    """Here as the partner of the box that this one hangs from, and not as its child."""
    married: int | None = None
    width: int = BOX_WIDTH
    height: int = BOX_HEIGHT


@dataclass(frozen=True, slots=True)
class Line:
    bond: Bond
    points: tuple[tuple[int, int], ...]

    @property
    def path(self) -> str:
        """For the `d` of an SVG path."""
        return "M" + "L".join(f"{x} {y}" for x, y in self.points)


@dataclass(frozen=True)
class Tree:
    boxes: tuple[Box, ...]
    """In reading order."""
    lines: tuple[Line, ...]
    width: int
    height: int
    ties: tuple[tuple[Bond, Box, Box], ...] = ()
    """For each line of an outline, the upper box and the lower."""


@dataclass
class _Union:
    """A couple or a lone parent, with their children."""

    partners: frozenset[int]
    wed: bool = False
    year: int | None = None
    children: list[Person] = field(default_factory=list)

    @property
    def order(self) -> tuple[int, float]:
        years = (self.year, *(child.born for child in self.children))
        # A lone parent's children come first, as their line would cross a spouse's box.
        return len(self.partners), min((year for year in years if year is not None), default=inf)


def family_tree(
    people: Iterable[Person], marriages: Iterable[Marriage], focus: int, *, generations: int = 5
) -> Tree:
    """The focus, their ancestors, all who descend from those, and the spouses of them all.

    Anyone missing from `people` is left out without a trace, so secrets can be dropped first.
    """
    family = {person.id: person for person in people}
    if focus not in family:
        raise Refusal("The tree's own person isn't among these people.")
    if generations < 1:
        raise Refusal("A tree shows at least one generation.")
    unions = _unions(family, marriages)
    columns = _columns(family, unions, focus, generations)
    return _Drawing(family, unions, columns, focus, generations).tree()


def _unions(family: Mapping[int, Person], marriages: Iterable[Marriage]) -> dict[int, list[_Union]]:
    """Each person's unions, earliest first."""
    unions: dict[frozenset[int], _Union] = {}
    for marriage in sorted(marriages, key=lambda marriage: _last_if_unknown(marriage.year)):
        couple = frozenset((marriage.first, marriage.second))
        if couple <= family.keys():
            unions.setdefault(couple, _Union(couple, wed=True, year=marriage.year))
    for child in sorted(family.values(), key=lambda each: (_last_if_unknown(each.born), each.id)):
        if parents := frozenset(family.keys() & child.parents):
            unions.setdefault(parents, _Union(parents)).children.append(child)
    by_person: dict[int, list[_Union]] = {each: [] for each in family}
    for union in sorted(unions.values(), key=lambda union: union.order):
        for partner in union.partners:
            by_person[partner].append(union)
    return by_person


def _last_if_unknown(year: int | None) -> float:
    return inf if year is None else year


def _columns(
    family: Mapping[int, Person], unions: Mapping[int, list[_Union]], focus: int, generations: int
) -> dict[int, int]:
    """The generation of everyone related by blood, from 0 for the eldest shown."""
    children = {p: [c.id for union in unions[p] for c in union.children] for p in family}
    parents = {p: [each for each in family[p].parents if each in family] for p in family}
    below = len(_ranks(focus, children, generations)) - 1
    # Half the generations go each way, and what one side can't fill goes to the other.
    above = _ranks(focus, parents, generations - min(below, (generations - 1) // 2))
    columns: dict[int, int] = {}
    for column, rank in enumerate(reversed(above)):
        for person in rank:
            columns.setdefault(person, column)
    for column in range(1, generations):
        for parent in [person for person in columns if columns[person] == column - 1]:
            for child in children[parent]:
                columns[child] = min(columns.get(child, column), column)
    return columns


def _ranks(start: int, links: Mapping[int, Sequence[int]], most: int) -> list[list[int]]:
    ranks = [[start]]
    while len(ranks) < most and (rank := [each for one in ranks[-1] for each in links[one]]):
        ranks.append(list(dict.fromkeys(rank)))
    return ranks


@dataclass
class _Drawing:
    family: Mapping[int, Person]
    unions: Mapping[int, list[_Union]]
    columns: Mapping[int, int]
    focus: int
    generations: int
    boxes: list[Box] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    ties: list[tuple[Bond, Box, Box]] = field(default_factory=list)
    drawn: set[frozenset[int]] = field(default_factory=set)
    seen: set[int] = field(default_factory=set)
    y: int = 0

    def tree(self) -> Tree:
        for person in sorted(self.columns, key=self.columns.__getitem__):
            if self._to_draw(person) or person not in self.seen:
                self._branch(person, self.columns[person])
                self.y += BRANCH_GAP
        whole = {
            box: replace(box, more=not self._kin(box.person) <= self.seen) for box in self.boxes
        }
        ties = tuple((bond, whole[upper], whole[lower]) for bond, upper, lower in self.ties)
        boxes = tuple(whole.values())
        width = max(box.x for box in boxes) + BOX_WIDTH
        return Tree(boxes, tuple(self.lines), width, boxes[-1].y + BOX_HEIGHT, ties)

    def _to_draw(self, person: int) -> list[_Union]:
        """A union goes under the partner of the elder generation, or the first one reached."""
        return [
            union
            for union in self.unions[person]
            if union.partners not in self.drawn
            and self.columns[person] == min(self.columns.get(p, inf) for p in union.partners)
            and (len(union.partners) == 2 or self.columns[person] + 1 < self.generations)
        ]

    def _branch(self, person: int, column: int) -> Box:
        box = self._box(person, column * GENERATION_INDENT)
        for union in self._to_draw(person) if column == self.columns[person] else ():
            self.drawn.add(union.partners)
            parent = box
            for partner in union.partners - {person}:
                parent = self._box(partner, box.x + SPOUSE_INDENT, union)
                self._join("marriage" if union.wed else "unwed", box, parent, box.x + _STEM)
            for child in union.children if column + 1 < self.generations else ():
                below = self._branch(child.id, column + 1)
                self._join("descent", parent, below, box.x + SPOUSE_INDENT + _STEM)
        return box

    def _box(self, person: int, x: int, union: _Union | None = None) -> Box:
        box = Box(
            self.family[person], x, self.y, focus=person == self.focus, again=person in self.seen,
            more=False, spouse=bool(union), married=union.year if union else None,
        )  # fmt: skip
        self.boxes.append(box)
        self.seen.add(person)
        self.y += BOX_HEIGHT + ROW_GAP
        return box

    def _join(self, bond: Bond, upper: Box, lower: Box, x: int) -> None:
        self.ties.append((bond, upper, lower))
        y = lower.y + BOX_HEIGHT // 2
        self.lines.append(Line(bond, ((x, upper.y + BOX_HEIGHT), (x, y), (lower.x, y))))

    def _kin(self, person: Person) -> set[int]:
        kin = self.family.keys() & person.parents
        for union in self.unions[person.id]:
            kin |= union.partners | {child.id for child in union.children}
        return kin
