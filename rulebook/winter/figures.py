"""Winter's tables and figures. A preset gives them values, and a GM can change each one."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any

from rulebook.dice import D6, D20, Dice
from rulebook.house_rules import Figure, Table
from rulebook.refusal import Refusal
from rulebook.sheet import Kind, Sheet
from rulebook.words import count

_NO_ROWS: Table[Any] = Table(D20)


class Step(StrEnum):
    """Dice and choices are stored under these names."""

    SOLO = "Solo"
    EVENT = "Personal event"
    CHECKS = "Checks"
    HEALING = "Healing"
    AGING = "Aging"
    UPKEEP = "Upkeep"
    SQUIRES = "Squires"
    STABLE = "Stable"
    MARRIAGE = "Marriage"
    CHILDBIRTH = "Childbirth"
    SURVIVAL = "Child survival"
    KIN = "Family event"
    TRAINING = "Training"
    GLORY = "Glory"
    ADVANCEMENT = "Advancement"


@dataclass(frozen=True)
class Event:
    text: Annotated[str, Figure("What happens")]
    glory: Annotated[int, Figure("Glory", -1000)] = 0
    money: Annotated[int, Figure("Money", -1000, money=True)] = 0

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Decline:
    """Old age on the d20."""

    rolls: Annotated[Table[int], Figure("Stat-loss rolls", most=10)]
    losses: Annotated[
        Table[str],
        Figure("A stat-loss roll", hint="Any word but an attribute's name costs nothing."),
    ]
    points: Annotated[int, Figure("A stat-loss roll takes", 1, 10)] = 1
    bedridden_at: Annotated[int | None, Figure("Bedridden with an attribute at", most=20)] = None
    floor: Annotated[int | None, Figure("Losses fall on CON once a score is", most=20)] = None
    failing_at: Annotated[int | None, Figure("Health fails once CON is", most=20)] = None
    failing: Annotated[Dice, Figure("Then death is a roll over CON on", most=100)] = D6


@dataclass(frozen=True)
class Wear:
    """Old age on 3d6: each attribute gets a roll of HT."""

    rolls: Annotated[int, Figure("Rolls for each attribute", most=5)] = 1
    failure: Annotated[int, Figure("A failure costs", most=10)] = 1
    fumble: Annotated[int, Figure("A fumble costs", most=10)] = 2
    fumble_from: Annotated[int, Figure("Counts as a fumble from a roll of", 3, 19)] = 17


@dataclass(frozen=True, kw_only=True)
class Aging:
    starts_at: Annotated[int, Figure("Aging starts at", 1, 200)] = 35
    dead_at: Annotated[int, Figure("Age kills with an attribute at", most=10)] = 0
    squires_leave_at: Annotated[int, Figure("Squires leave at", 1, 200)] = 21
    decline: Annotated[Decline | None, Figure("Decline")] = None
    wear: Annotated[Wear | None, Figure("HT rolls")] = None

    def bedridden_by(self, sheet: Sheet) -> str:
        """The attribute that keeps someone in bed, or ""."""
        if not (self.decline and (most := self.decline.bedridden_at)):
            return ""
        return next((name for name in sheet.names(Kind.ATTRIBUTE) if sheet.score(name) <= most), "")


class Running(StrEnum):
    """Which of a grade's modifiers count once for each year running."""

    NONE = "none"
    HORSES_AND_CHILDREN = "horses and child survival"
    ALL = "all three"


class Want(StrEnum):
    """What a grade does to the knight. Each includes those before it."""

    NONE = "nothing"
    HARDSHIP = "armour and health suffer"
    WASTING = "the body wastes too"
    RUIN = "ruin, worse each year"


@dataclass(frozen=True)
class Grade:
    cost: Annotated[int, Figure("Spending from", money=True)]
    status: Annotated[int, Figure("Status from", -99, 99, hint="Where Status sets the grade.")]
    horses: Annotated[int, Figure("Horses", -40, 40)] = 0
    survival: Annotated[int, Figure("Child survival", -40, 40)] = 0
    childbirth: Annotated[int, Figure("Childbirth", -40, 40)] = 0
    running: Annotated[Running, Figure("For each year running")] = Running.NONE
    want: Annotated[Want, Figure("The knight")] = Want.NONE
    glory: Annotated[int, Figure("Glory")] = 0
    glory_a_pound: Annotated[int, Figure("Glory for each £ spent")] = 0


USUAL_GRADE = "Ordinary"


@dataclass(frozen=True, kw_only=True)
class Upkeep:
    grades: Annotated[Mapping[str, Grade], Figure("Grades")]
    """From the worst to the best."""
    by_status: Annotated[bool, Figure("Status sets the grade, and it costs nothing")] = False
    keep: Annotated[int, Figure("A lord spends on a landless knight", money=True)]
    armour_lost: Annotated[int, Figure("Armour lost in a year of hardship", most=20)] = 1
    health_lost: Annotated[int, Figure("A failed roll against hardship costs", most=20)] = 1
    wasted: Annotated[
        tuple[str, ...], Figure("The attributes that waste", among="attribute", may_be_empty=True)
    ] = ("SIZ", "STR", "APP")
    wasting: Annotated[int, Figure("Wasting takes from each", most=20)] = 1
    honor_lost: Annotated[int, Figure("Honor lost in a year of ruin", most=20)] = 2

    def __post_init__(self) -> None:
        costs = [grade.cost for grade in self.grades.values()]
        if costs != sorted(set(costs)):
            raise Refusal("Each grade of upkeep must cost more than the one below it.")


class HorseFate(StrEnum):
    LOST = "lost"
    AILING = "ailing"
    SOUND = "sound"


@dataclass(frozen=True, kw_only=True)
class Stable:
    fates: Annotated[Table[HorseFate], Figure("Horses", hint="Ailing calls for Horsemanship.")]
    old_at: Annotated[int, Figure("A horse is old once it is over", most=50)] = 7
    each_year: Annotated[int, Figure("For each year over that", -20, 0)] = -1
    rolls_for: Annotated[Mapping[str, bool], Figure("Roll for", hint="Any other kind rolls.")]


@dataclass(frozen=True)
class Match:
    manors: Annotated[int, Figure("Manors", most=10)]
    pounds: Annotated[Dice, Figure("£")]
    glory: Annotated[int, Figure("Glory")]

    def __str__(self) -> str:
        return f"{count(self.manors, 'manor')}, £{self.pounds} and {self.glory} Glory"


class Birth(StrEnum):
    NONE = "no birth"
    CHILD = "a child"
    TWINS = "twins"
    BLESSED = "a blessed child"
    MOTHER_DIES = "the mother dies"
    BOTH_DIE = "mother and child die"
    LAST = "a child, and no more"
    LAST_DIES = "the child dies, and no more"


@dataclass(frozen=True, kw_only=True)
class Conception:
    """Childbirth as a roll of the mother's CON."""

    unknown: Annotated[int, Figure("CON, if she has no sheet", 1, 40)] = 13
    after_a_birth: Annotated[int, Figure("The year after a birth", -40, 0)] = -10
    harder_after: Annotated[int, Figure("Harder once she is over", most=200)] = 35
    each_year: Annotated[int, Figure("For each year over that", -20, 0)] = -1
    critical: Annotated[Table[Birth], Figure("After a critical")]
    fumble: Annotated[Table[Birth], Figure("After a fumble")]


class ChildFate(StrEnum):
    DIES = "dies"
    ILL = "is ill, but lives"
    THRIVES = "thrives"


class KinEvent(StrEnum):
    DEATH = "a death"
    MARRIAGE = "a marriage"
    BIRTH = "a birth"
    MISSING = "someone missing"
    NOTHING = "nothing"
    SCANDAL = "a scandal"


@dataclass(frozen=True, kw_only=True)
class Family:
    mothers_die: Annotated[bool, Figure("Mothers can die in childbirth")] = True
    children_die: Annotated[bool, Figure("Children can die")] = True
    takes_spouse: Annotated[bool, Figure("Childbirth takes the spouse, never a knight")] = False
    grown_at: Annotated[int, Figure("People marry from the age of", 16, 200)] = 16
    oldest_mother: Annotated[int, Figure("Mothers bear children up to the age of", 16, 200)] = 50
    matches: Annotated[Table[Match], Figure("Marriage")]
    for_waiting: Annotated[int, Figure("Each year waited adds to that roll", most=20)] = 1
    oldest_spouse: Annotated[int, Figure("A spouse from the table is at most", 16, 100)] = 25
    dowry_in_money: Annotated[bool, Figure("A marriage brings money")] = True
    childbirth: Annotated[Table[Birth] | None, Figure("Childbirth")] = None
    conception: Annotated[Conception | None, Figure("Conception")] = None
    safe_at: Annotated[int, Figure("Children roll for survival until the age of", most=21)]
    first_year: Annotated[
        Table[ChildFate],
        Figure("Survival in the first year", hint="Empty, it is as later.", may_be_empty=True),
    ] = _NO_ROWS
    survival: Annotated[Table[ChildFate], Figure("Child survival")]
    events: Annotated[Table[KinEvent], Figure("Family events")]


@dataclass(frozen=True, kw_only=True)
class Training:
    choices: Annotated[int, Figure("Choices a year", 1, 5)] = 1
    points: Annotated[int, Figure("Skill points", most=30)]
    dice: Annotated[Dice | None, Figure("More skill points, by dice", most=30)] = None
    points_cap: Annotated[int, Figure("Skill points raise a skill up to", most=99)] = 15
    skill_step: Annotated[int, Figure("A year on one skill adds", 1, 10)] = 1
    skill_cap: Annotated[int, Figure("A year on one skill raises it up to", most=99)] = 20
    other_step: Annotated[int, Figure("A year on any other stat moves it by", 1, 10)] = 1
    trait_cap: Annotated[int, Figure("Traits up to", most=99)] = 19
    passion_cap: Annotated[int, Figure("Passions up to", most=99)] = 20
    grows_until: Annotated[int | None, Figure("SIZ rises up to the age of", most=200)] = None
    growths: Annotated[int | None, Figure("Times that SIZ can rise", most=20)] = None
    prime_until: Annotated[int, Figure("Attributes rise up to the age of", most=200)] = 35


@dataclass(frozen=True)
class Renown:
    """Glory for a score of at least so much."""

    score: Annotated[int, Figure("From a score of", most=99)]
    glory: Annotated[int, Figure("Glory")]


@dataclass(frozen=True, kw_only=True)
class YearlyGlory:
    ideals: Annotated[Mapping[str, int], Figure("Ideals")]
    fame: Annotated[Mapping[str, Renown], Figure("Each trait and passion")]
    fame_a_point: Annotated[int, Figure("For each point of a famous trait or passion", most=10)] = 0
    most_fame: Annotated[int | None, Figure("At most, for traits and for passions")] = None
    looks: Annotated[Mapping[str, Renown], Figure("APP")]
    land_a_pound: Annotated[int, Figure("For each £ from land", most=100)] = 1
    most_from_land: Annotated[int, Figure("At most, from land")] = 0


@dataclass(frozen=True, kw_only=True)
class Winter:
    name: Annotated[str, Figure("What the phase is called", most=20)] = "Winter"
    order: tuple[Step, ...]
    played: Annotated[Mapping[str, bool], Figure("Steps that are played")]
    skips_first_year: Annotated[bool, Figure("A knight skips it in the year of creation")] = False
    events: Annotated[Table[Event], Figure("Your own events", may_be_empty=True)] = _NO_ROWS
    health: str
    """The attribute that is rolled against want and old age."""
    aging: Annotated[Aging, Figure("Aging")]
    upkeep: Annotated[Upkeep, Figure("Upkeep")]
    stable: Annotated[Stable, Figure("The stable")]
    family: Annotated[Family, Figure("Family")]
    training: Annotated[Training | None, Figure("Training")] = None
    glory: Annotated[YearlyGlory | None, Figure("Yearly Glory")] = None
    limits: Annotated[Mapping[str, int], Figure("No attribute rises past", 1, 99)]
    saves_points: Annotated[bool, Figure("Points from Glory can be saved")]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for step in self.order if self.played[step])
