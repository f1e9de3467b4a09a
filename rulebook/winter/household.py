"""What winter needs to know of a knight, and of those who depend on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from rulebook.checks import Mark
from rulebook.glory import Level
from rulebook.outcomes import Outcome
from rulebook.sheet import Sheet
from rulebook.winter.figures import Step


class Newcomer(IntEnum):
    """Stands for the id of someone whom this winter brings, until they have one."""

    SPOUSE = -1
    CHILD = -2
    TWIN = -3
    IN_LAW = -4
    RELATIVES_CHILD = -5


class Member(NamedTuple):
    id: int
    name: str
    age: int | None
    """In the year that is ending, or None where the players mayn't know it."""
    gender: str = ""
    is_knight: bool = False
    """A player's knight, whom no table kills without the GM's word."""
    health: int | None = None
    barren: bool = False


class Relative(NamedTuple):
    person: Member
    married: bool = False
    spouse: Member | None = None
    """Where the couple's children are this household's to roll for."""


class Steed(NamedTuple):
    id: int
    name: str
    kind: str
    age: int


class Land(NamedTuple):
    id: int
    name: str
    income: int


class Harness(NamedTuple):
    id: int
    name: str
    protection: int


class Solo(NamedTuple):
    entry: int
    stat: str
    level: int
    working: str
    """How the dice were read, and any chips that were spent."""
    outcome: Outcome
    """The one that counts, after chips."""


@dataclass(frozen=True, kw_only=True)
class Carried:
    """What one winter leaves for the next. It is stored, so a new field needs a default."""

    grade: str = ""
    years_running: int = 0
    wasted: Mapping[str, int] = field(default_factory=dict)
    """Points of attributes that a year of ordinary living gives back."""
    years_waited: int = 0
    growths: int = 0
    saved: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Household:
    """Each person is in one household at most, so that nobody is rolled for twice."""

    year: int
    head: Member
    age: int
    sheet: Sheet
    seed: int = 0
    """For what is drawn by lot. It is no id, since importing an archive changes those."""
    seeds: Mapping[Step, int] = field(default_factory=dict)
    """For the steps whose dice were rolled in another household, that household's seed."""
    glory: int = 0
    rewarded: Level
    chips: int = 0
    money: int = 0
    reputation: int = 0
    status: int = 0
    faith: str = ""
    wounds: int = 0
    marks: Mapping[str, Mark] = field(default_factory=dict)
    earned_by: Mapping[str, list[int]] = field(default_factory=dict)
    """For each stat with a check, the numbers of the entries that gave it."""
    solo: Solo | None = None
    married: bool = False
    spouse: Member | None = None
    """None too where the spouse's household rolls for the couple's children."""
    recent_birth: bool = False
    children: tuple[Member, ...] = ()
    relatives: tuple[Relative, ...] = ()
    squires: tuple[Member, ...] = ()
    horses: tuple[Steed, ...] = ()
    manors: tuple[Land, ...] = ()
    armour: Harness | None = None
    carried: Carried = field(default_factory=Carried)


def tag(kind: Literal["character", "horse", "manor", "stat"], number: int) -> str:
    """An id as it is written in the keys of dice and choices, where an archive can find it."""
    return f"{kind}#{number}"


def subject_of(sheet: Sheet, name: str) -> str:
    """Names a stat by its id where it has one, so that renaming it never rolls a die again."""
    stat = sheet[name]
    return tag("stat", stat.id) + "b" * (name == stat.opposite) if stat.id else name
