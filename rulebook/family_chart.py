"""A family tree spread out for a wide screen, with a row for each generation.

Couples stand side by side, over the middle of their children. Who is shown, and under whom, is
taken from the outline that `family_tree` makes.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from rulebook.family_tree import BOX_HEIGHT, GENERATION_INDENT, Bond, Box, Line, Tree

BOX_WIDTH = 160
GAP, COUPLE_GAP, HOUSE_GAP, ROW_GAP = 12, 24, 48, 48
_STEP = 6
"""Between lines that run side by side."""


def family_chart(outline: Tree) -> Tree:
    return _Chart(outline).tree()


class _Chart:
    def __init__(self, outline: Tree) -> None:
        self.outline = outline
        self.spouses: dict[Box, list[tuple[Bond, Box]]] = defaultdict(list)
        self.children: dict[Box, list[Box]] = defaultdict(list)
        for bond, upper, lower in outline.ties:
            if bond == "descent":
                self.children[upper].append(lower)
            else:
                self.spouses[upper].append((bond, lower))
        self.placed: dict[Box, Box] = {}
        self.lines: list[Line] = []
        self.width = cache(self._width)

    def tree(self) -> Tree:
        hanging, left = {lower for _, _, lower in self.outline.ties}, 0
        for eldest in (box for box in self.outline.boxes if box not in hanging):
            self._place(eldest, left)
            left += self.width(eldest) + HOUSE_GAP
        boxes = tuple(self.placed[box] for box in self.outline.boxes)
        height = max(box.y for box in boxes) + BOX_HEIGHT
        return Tree(boxes, tuple(self.lines), left - HOUSE_GAP, height)

    def _row(self, person: Box) -> list[Box]:
        return [person, *(spouse for _, spouse in self.spouses[person])]

    def _brood(self, person: Box) -> list[Box]:
        return [child for parent in self._row(person) for child in self.children[parent]]

    def _spans(self, person: Box) -> tuple[int, int]:
        """How wide the person stands with their spouses, and how wide their descendants do."""
        row = len(self._row(person)) * (BOX_WIDTH + COUPLE_GAP) - COUPLE_GAP
        return row, sum(self.width(child) + GAP for child in self._brood(person)) - GAP

    def _width(self, person: Box) -> int:
        return max(self._spans(person))

    def _place(self, person: Box, left: int) -> None:
        x, below = (left + (self.width(person) - span) // 2 for span in self._spans(person))
        y = ROW_GAP // 2 + person.x // GENERATION_INDENT * (BOX_HEIGHT + ROW_GAP)
        for place, box in enumerate(self._row(person)):
            across = x + place * (BOX_WIDTH + COUPLE_GAP)
            self.placed[box] = replace(box, x=across, y=y, width=BOX_WIDTH)
        for child in self._brood(person):
            self._place(child, below)
            below += self.width(child) + GAP
        self._join(person)

    def _join(self, person: Box) -> None:
        own = self.placed[person]
        right, waist, foot = own.x + BOX_WIDTH, own.y + BOX_HEIGHT // 2, own.y + BOX_HEIGHT
        self._descend(person, (_middle(own), foot), foot + 2 * _STEP)
        for place, (bond, spouse) in enumerate(self.spouses[person]):
            other = self.placed[spouse]
            if place:
                # A later spouse is reached over the heads of the earlier ones.
                x, y, to = (
                    right - _STEP * (place % 8 + 1),
                    own.y - _STEP * min(place, 2),
                    _middle(other),
                )
                self.lines.append(Line(bond, ((x, own.y), (x, y), (to, y), (to, own.y))))
            else:
                self.lines.append(Line(bond, ((right, waist), (other.x, waist))))
            start = (_middle(other), foot) if place else (right + COUPLE_GAP // 2, waist)
            self._descend(spouse, start, foot + (3 + place % 3) * _STEP)

    def _descend(self, parent: Box, start: tuple[int, int], level: int) -> None:
        for child in map(self.placed.__getitem__, self.children[parent]):
            x = _middle(child)
            self.lines.append(Line("descent", (start, (start[0], level), (x, level), (x, child.y))))


def _middle(box: Box) -> int:
    return box.x + BOX_WIDTH // 2
