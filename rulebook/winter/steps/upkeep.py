"""What the land brings in, how well the knight lives, and what want costs."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from rulebook.money import PENCE_PER_POUND, in_pounds
from rulebook.winter.account import Option
from rulebook.winter.effects import ArmourWorn, HorseLost, SquireLeft
from rulebook.winter.figures import USUAL_GRADE, Grade, Running, Upkeep, Want
from rulebook.winter.household import tag
from rulebook.winter.passage import Passage, Why
from rulebook.words import count, figure, signed

WANT = "want"
MOST_OVER_THE_BEST = 7
"""How many pounds past the cost of the best grade are offered."""
_WANTS = {
    Want.HARDSHIP: "armour and health suffer",
    Want.WASTING: "armour, health and strength suffer",
    Want.RUIN: "the body wastes, and Honor, horses and squires are lost",
}


def keep_house(passage: Passage) -> None:
    upkeep = passage.figures.upkeep
    _gather_income(passage)
    passage.grade = _by_status(passage) if upkeep.by_status else _by_spending(passage)
    again = passage.grade == passage.carried.grade
    passage.carry(grade=passage.grade, years_running=again * passage.carried.years_running + 1)
    want = upkeep.grades[passage.grade].want
    if want is not Want.NONE:
        _suffer(passage)
    if want in (Want.WASTING, Want.RUIN):
        _waste(passage, again=want is Want.RUIN)
    else:
        _recover(passage)
    if want is Want.RUIN:
        _ruin(passage)


def modifier_for(
    passage: Passage, what: Literal["horses", "survival", "childbirth"]
) -> dict[str, int]:
    grade = passage.figures.upkeep.grades[passage.grade]
    runs = grade.running is Running.ALL or (
        grade.running is Running.HORSES_AND_CHILDREN and what != "childbirth"
    )
    years = max(passage.carried.years_running, 1) if runs else 1
    name = f"{passage.grade} for {count(years, 'year')}" if years > 1 else passage.grade
    return {name: getattr(grade, what) * years}


def _gather_income(passage: Passage) -> None:
    # The best first, so that they can pay for any that runs at a loss.
    for manor in sorted(passage.house.manors, key=lambda manor: -manor.income):
        reason = f"Income from {manor.name}"
        income, why = passage.sum_of_money(tag("manor", manor.id), reason, manor.income)
        income = passage.pay(income, reason, manor.id)
        passage.income += income
        passage.say(f"{manor.name} yields {in_pounds(income)}", why)


def _by_status(passage: Passage) -> str:
    grades, status = passage.figures.upkeep.grades, passage.house.status
    due = [name for name, grade in grades.items() if grade.status <= status]
    return passage.ask(
        "grade",
        f"Living, at Status {figure(status)}",
        options=lambda: (Option(name, name) for name in grades),
        default=due[-1] if due else next(iter(grades)),
        for_gm=True,
        leads_to=(WANT,),
    ).value


def _by_spending(passage: Passage) -> str:
    upkeep = passage.figures.upkeep
    keep = 0 if passage.house.manors else upkeep.keep
    if keep:
        passage.say(f"The lord spends {in_pounds(keep)} on a knight without land")
    sums = _affordable(upkeep, keep, passage.money)
    usual = max(keep, upkeep.grades[USUAL_GRADE].cost)

    def options() -> Iterator[Option]:
        for pence in sums:
            grade = _grade_for(upkeep, pence)
            yield Option(str(pence), f"{grade}, {in_pounds(pence)}", grade)

    default = max(pence for pence in sums if pence <= usual)
    chosen = passage.ask(
        "spending",
        "Living",
        hint=f"There is {in_pounds(keep + passage.money)} to spend.",
        notes={name: _in_brief(grade) for name, grade in upkeep.grades.items()},
        options=options,
        default=str(default),
        leads_to=(WANT,),
    )
    passage.spent = int(chosen.value)
    passage.pay(keep - passage.spent, f"{chosen.group} upkeep")
    return chosen.group


def _in_brief(grade: Grade) -> str:
    effects = {
        "horses": grade.horses,
        "child survival": grade.survival,
        "childbirth": grade.childbirth,
        "Glory": grade.glory,
        "Glory for each £": grade.glory_a_pound,
    }
    words = [f"{signed(amount)} {name}" for name, amount in effects.items() if amount]
    return "; ".join(filter(None, (", ".join(words), _WANTS.get(grade.want))))


def _affordable(upkeep: Upkeep, keep: int, money: int) -> list[int]:
    costs = [grade.cost for grade in upkeep.grades.values()]
    pounds = range(0, costs[-1] + MOST_OVER_THE_BEST * PENCE_PER_POUND + 1, PENCE_PER_POUND)
    return sorted(pence for pence in {keep, *costs, *pounds} if keep <= pence <= keep + money)


def _grade_for(upkeep: Upkeep, pence: int) -> str:
    reached = [name for name, grade in upkeep.grades.items() if grade.cost <= pence]
    return reached[-1] if reached else next(iter(upkeep.grades))


def _suffer(passage: Passage) -> None:
    upkeep, armour = passage.figures.upkeep, passage.house.armour
    if armour and (worn := min(upkeep.armour_lost, armour.protection)):
        text = f"{armour.name} {armour.protection} → {armour.protection - worn}"
        passage.befall("armour", text, Why(passage.grade), ArmourWorn(armour.id, worn))
    health = passage.figures.health
    outcome, _, why = passage.test(WANT, health, passage.sheet.score(health))
    if not outcome.succeeds and (lost := _spare(passage, health, upkeep.health_lost)):
        passage.move(health, -lost, why)
    else:
        passage.say(f"{health} holds", why)


def _spare(passage: Passage, name: str, points: int) -> int:
    """As many of these points as want can take, since it never kills."""
    least = passage.figures.aging.dead_at + 1
    return max(min(points, passage.sheet.score(name) - least), 0) if name in passage.sheet else 0


def _waste(passage: Passage, *, again: bool) -> None:
    upkeep, wasted = passage.figures.upkeep, Counter(passage.carried.wasted)
    working = f"{passage.grade}, until a year of {USUAL_GRADE} living"
    for name in upkeep.wasted:
        if (again or name not in wasted) and (points := _spare(passage, name, upkeep.wasting)):
            wasted[name] += passage.shift(f"waste/{name}", name, -points, working)
    passage.carry(wasted=dict(+wasted))


def _recover(passage: Passage) -> None:
    """What the GM holds back can still come back in another year."""
    wasted = Counter(passage.carried.wasted)
    for name, points in sorted(wasted.items()):
        wasted[name] -= passage.shift(f"recover/{name}", name, points, "the lean years are over")
    passage.carry(wasted=dict(+wasted))


def _ruin(passage: Passage) -> None:
    why = Why(passage.grade)
    if "Honor" in passage.sheet:
        passage.shift("honor", "Honor", -passage.figures.upkeep.honor_lost, passage.grade)
    for squire in passage.squires:
        text = f"{squire.name} leaves the knight’s service"
        if passage.befall(tag("character", squire.id), text, why, SquireLeft(squire.id)):
            passage.squires = tuple(each for each in passage.squires if each != squire)
    for horse in passage.horses:
        text = f"{horse.name} is lost"
        if passage.befall(tag("horse", horse.id), text, why, HorseLost(horse.id)):
            passage.horses = tuple(each for each in passage.horses if each != horse)
