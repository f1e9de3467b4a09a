"""A question as a page draws it. Nothing here tells which ruleset asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Answer = Sequence[str] | Mapping[str, int] | int
"""The names picked, the raises bought for each stat, or a number."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken limit, or something left undone. A GM can waive either."""

    question: str
    text: str
    unfinished: bool = False
    """Something is still to do, and no limit is broken."""

    @property
    def key(self) -> str:
        # The text holds the figures, so waiving one point too many doesn't waive ten.
        return f"{self.question}: {self.text}"


class Option(NamedTuple):
    name: str
    chosen: bool
    note: str = ""
    allowed: bool = True
    """False if picking it would be a problem."""
    heading: str = ""
    """For grouping a long list, such as "Traits". Those with one heading come together."""


class Row(NamedTuple):
    """A stat that points can go on."""

    name: str
    start: int
    raises: int
    score: int
    cost: int
    """In points, for each raise."""
    most: int | None
    """The most raises that its cap allows, if it has one."""
    note: str
    heading: str
    chips: int = 0
    """For each raise, besides the points."""

    def can_rise(self, points_left: int) -> bool:
        return self.cost <= points_left and (self.most is None or self.raises < self.most)


@dataclass(frozen=True, kw_only=True)
class Asked:
    kind: Literal["pick", "spend", "number"]
    key: str
    title: str
    options: tuple[Option, ...] = ()
    """For "pick"."""
    rows: tuple[Row, ...] = ()
    """For "spend"."""
    number: int = 0
    bounds: tuple[int, int] = (0, 0)
    """For "number": the least and the most."""
    total: int = 0
    """The picks to make, or the points to spend."""
    left: int = 0
    """How many of those remain. Below 0 when too many are used."""
    problems: tuple[Problem, ...] = ()
    rolled: tuple[tuple[str, int], ...] = ()
    """Each stat that the answer left to the dice, with its score."""

    @property
    def answer(self) -> Answer:
        """As it stands, and as the page would send it back untouched."""
        if self.kind == "pick":
            return [option.name for option in self.options if option.chosen]
        return self.number if self.kind == "number" else {row.name: row.raises for row in self.rows}
