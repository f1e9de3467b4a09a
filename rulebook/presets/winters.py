"""Each preset's winter."""

from dataclasses import replace

from rulebook.dice import D6, D20, Dice
from rulebook.fights.d20 import STAT_LOSSES
from rulebook.house_rules import Table
from rulebook.money import PENCE_PER_POUND as POUND
from rulebook.winter.figures import (
    Aging,
    Birth,
    ChildFate,
    Conception,
    Decline,
    Family,
    Grade,
    HorseFate,
    KinEvent,
    Match,
    Renown,
    Running,
    Stable,
    Step,
    Training,
    Upkeep,
    Want,
    Wear,
    Winter,
    YearlyGlory,
)

_OPENING = (Step.SOLO, Step.EVENT, Step.CHECKS, Step.HEALING)
_RETINUE = (Step.SQUIRES, Step.STABLE)
_FAMILY = (Step.MARRIAGE, Step.CHILDBIRTH, Step.SURVIVAL, Step.KIN)
_GROWTH = (Step.TRAINING, Step.GLORY, Step.ADVANCEMENT)
_FIFTH_ORDER = (*_OPENING, Step.AGING, Step.UPKEEP, *_RETINUE, *_FAMILY, *_GROWTH)
_SIXTH_ORDER = (*_OPENING, Step.UPKEEP, Step.AGING, *_RETINUE, *_GROWTH, *_FAMILY)
_GURPS_ORDER = tuple(step for step in _FIFTH_ORDER if step is not Step.TRAINING)


def _all_of(order: tuple[Step, ...]) -> dict[str, bool]:
    return {step.value: True for step in order}


_DECLINE = Decline(
    rolls=Table.of(
        Dice(2),
        *((2, 2, 4), (3, 3, 3), (4, 4, 2), (5, 5, 1), (6, 8, 0)),
        *((9, 9, 1), (10, 10, 2), (11, 11, 3), (12, 12, 4)),
    ),
    losses=STAT_LOSSES,
)

_IMPOVERISHED = Grade(0, -99, -15, -15, -15, want=Want.HARDSHIP)
_POOR = Grade(3 * POUND, -1, -3, -3, -5, Running.HORSES_AND_CHILDREN)
_ORDINARY = Grade(6 * POUND, 0)
_RICH = Grade(9 * POUND, 3, 0, 1, 3)
_SUPERLATIVE = Grade(13 * POUND, 5, 2, 3, 5)


def _upkeep(*grades: Grade) -> Upkeep:
    names = ("Impoverished", "Poor", "Ordinary", "Rich", "Superlative")
    return Upkeep(grades=dict(zip(names, grades, strict=True)), keep=6 * POUND)


_WAR_HORSES = {"Charger": True, "Courser": True}
_COMMON_HORSES = ("Rouncy", "Palfrey", "Sumpter")

_FIFTH_FAMILY = Family(
    matches=Table.of(
        D20,
        (1, 4, Match(0, Dice(1, 3, 6), 10)),
        (5, 7, Match(1, D6, 25)),
        (8, 17, Match(1, Dice(1, 6, 3), 50)),
        (18, 19, Match(2, Dice(1, 6, 6), 100)),
        (20, 20, Match(2, Dice(2, 6, 6), 250)),
    ),
    childbirth=Table.of(
        D20,
        (1, 10, Birth.NONE),
        (11, 11, Birth.BOTH_DIE),
        (12, 12, Birth.MOTHER_DIES),
        (13, 13, Birth.TWINS),
        (14, 20, Birth.CHILD),
    ),
    safe_at=15,
    survival=Table.of(
        D20, (1, 2, ChildFate.DIES), (3, 10, ChildFate.ILL), (11, 20, ChildFate.THRIVES)
    ),
    events=Table.of(
        D20,
        (1, 2, KinEvent.DEATH),
        (3, 7, KinEvent.MARRIAGE),
        (8, 12, KinEvent.BIRTH),
        (13, 15, KinEvent.MISSING),
        (16, 18, KinEvent.NOTHING),
        (19, 20, KinEvent.SCANDAL),
    ),
)

FIFTH_WINTER = Winter(
    order=_FIFTH_ORDER,
    played=_all_of(_FIFTH_ORDER),
    health="CON",
    aging=Aging(decline=replace(_DECLINE, bedridden_at=3)),
    upkeep=_upkeep(
        _IMPOVERISHED,
        _POOR,
        _ORDINARY,
        replace(_RICH, glory_a_pound=1),
        replace(_SUPERLATIVE, glory_a_pound=1),
    ),
    stable=Stable(
        fates=Table.of(D20, (1, 2, HorseFate.LOST), (3, 20, HorseFate.SOUND)),
        rolls_for=_WAR_HORSES | dict.fromkeys(_COMMON_HORSES, True),
    ),
    family=_FIFTH_FAMILY,
    training=Training(points=1, dice=D6, grows_until=21),
    glory=YearlyGlory(
        ideals={"Chivalrous": 100, "Religious": 100},
        fame={},
        fame_a_point=1,
        looks={},
        most_from_land=100,
    ),
    limits={"SIZ": 18, "DEX": 18, "STR": 18, "CON": 21, "APP": 18},
    saves_points=False,
)

SIXTH_WINTER = replace(
    FIFTH_WINTER,
    order=_SIXTH_ORDER,
    played=_all_of(_SIXTH_ORDER),
    aging=Aging(decline=replace(_DECLINE, floor=5, failing_at=5)),
    upkeep=_upkeep(
        Grade(0, -99, -1, -1, -1, Running.ALL, Want.RUIN),
        Grade(3 * POUND, -1, -1, -1, -1, want=Want.WASTING),
        replace(_ORDINARY, glory=10),
        replace(_RICH, glory=20),
        replace(_SUPERLATIVE, glory=20),
    ),
    stable=Stable(
        fates=Table.of(
            D20, (1, 1, HorseFate.LOST), (2, 2, HorseFate.AILING), (3, 20, HorseFate.SOUND)
        ),
        rolls_for=_WAR_HORSES | dict.fromkeys(_COMMON_HORSES, False),
    ),
    family=replace(
        _FIFTH_FAMILY,
        childbirth=None,
        conception=Conception(
            critical=Table.of(D6, (1, 4, Birth.TWINS), (5, 6, Birth.BLESSED)),
            fumble=Table.of(
                D6,
                (1, 2, Birth.BOTH_DIE),
                (3, 4, Birth.MOTHER_DIES),
                (5, 5, Birth.LAST),
                (6, 6, Birth.LAST_DIES),
            ),
        ),
        safe_at=5,
        first_year=Table.of(D20, (1, 4, ChildFate.DIES), (5, 20, ChildFate.THRIVES)),
        survival=Table.of(D20, (1, 1, ChildFate.DIES), (2, 20, ChildFate.THRIVES)),
    ),
    training=Training(points=6, growths=3),
    glory=YearlyGlory(
        ideals={"Chivalrous": 150, "Religious": 100},
        fame={"Famous": Renown(16, 15), "Exalted": Renown(20, 25)},
        most_fame=100,
        looks={"Fair": Renown(13, 10), "Handsome": Renown(16, 25), "Peerless": Renown(19, 50)},
    ),
    saves_points=True,
)

GURPS_WINTER = replace(
    FIFTH_WINTER,
    order=_GURPS_ORDER,
    played=_all_of(_GURPS_ORDER),
    health="HT",
    aging=Aging(wear=Wear()),
    upkeep=replace(
        _upkeep(_IMPOVERISHED, _POOR, _ORDINARY, _RICH, _SUPERLATIVE),
        by_status=True,
        wasted=("ST",),
    ),
    family=replace(_FIFTH_FAMILY, takes_spouse=True, dowry_in_money=False),
    training=None,
    glory=None,
    limits=dict.fromkeys(("ST", "DX", "IQ", "HT"), 20),
    saves_points=True,
)
