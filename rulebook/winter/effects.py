"""What a winter does besides moving scores. Whoever stores the household carries these out."""

from dataclasses import dataclass

from rulebook.winter.household import Member


@dataclass(frozen=True)
class Earned:
    glory: int
    reason: str


@dataclass(frozen=True)
class Paid:
    pence: int
    reason: str
    manor: int | None = None


@dataclass(frozen=True)
class Arrival:
    person: Member
    parents: tuple[int, ...] = ()
    glory: int = 0
    description: str = ""


@dataclass(frozen=True)
class Wedding:
    first: int
    second: int


@dataclass(frozen=True)
class Death:
    person: int


@dataclass(frozen=True)
class LastBirth:
    mother: int


@dataclass(frozen=True)
class SquireLeft:
    squire: int


@dataclass(frozen=True)
class HorseLost:
    horse: int


@dataclass(frozen=True)
class HorseWeakened:
    horse: int


@dataclass(frozen=True)
class ArmourWorn:
    item: int
    points: int = 1


@dataclass(frozen=True)
class ManorGained:
    name: str
    income: int


@dataclass(frozen=True)
class Advantage:
    words: str


@dataclass(frozen=True)
class Healed:
    pass


Effect = (
    Earned
    | Paid
    | Arrival
    | Wedding
    | Death
    | LastBirth
    | SquireLeft
    | HorseLost
    | HorseWeakened
    | ArmourWorn
    | ManorGained
    | Advantage
    | Healed
)
