"""Childbirth, and the years in which a child may not live."""

from rulebook.outcomes import Outcome
from rulebook.winter.account import Option
from rulebook.winter.effects import Arrival, LastBirth
from rulebook.winter.figures import Birth, ChildFate, Conception
from rulebook.winter.household import Member, Newcomer, tag
from rulebook.winter.passage import SELF_EVIDENT, Passage, Why
from rulebook.winter.steps.newcomers import mother_among, newborn
from rulebook.winter.steps.upkeep import modifier_for

_HOPES = (Option("yes", "Yes"), Option("no", "Not this year"))
_SPARED = Why("by the campaign’s house rules")
_KILLS_THE_MOTHER = (Birth.BOTH_DIE, Birth.MOTHER_DIES)
_KILLS_THE_CHILD = (Birth.BOTH_DIE, Birth.LAST_DIES)


def bear_children(passage: Passage) -> None:
    family, spouse = passage.figures.family, passage.spouse
    if not spouse or not (mother := mother_among(family, passage.head, spouse)):
        return
    if spouse.id in passage.dead:
        passage.say(f"No birth, since {spouse.name} has died")
        return
    if mother.barren:
        passage.say(f"{mother.name} can bear no more children")
        return
    # A knight who has only just married had no chance to say so before the dice.
    newlywed = spouse.id == Newcomer.SPOUSE and passage.head.is_knight
    risk = ", and childbirth can kill" if family.mothers_die else ""
    hope = passage.ask(
        "hope",
        "Hoping for a child",
        hint=f"{mother.name} would be the mother{risk}.",
        options=lambda: _HOPES,
        default=None if newlywed else "yes",
        suggest=lambda: "yes",
        leads_to=("birth", "conception"),
    )
    if hope.value == "no":
        return
    modifiers = modifier_for(passage, "childbirth")
    if family.childbirth:
        birth, why = passage.consult("birth", "childbirth", family.childbirth, modifiers)
    else:
        assert family.conception
        birth, why = _conceive(passage, family.conception, mother, modifiers)
    spared = (birth in _KILLS_THE_MOTHER and not family.mothers_die) or (
        birth in _KILLS_THE_CHILD and not family.children_die
    )
    # A table that has turned a death off shouldn't have to read of it.
    passage.say("A hard birth" if spared else birth.capitalize(), why)
    if birth is not Birth.NONE:
        _deliver(passage, birth, mother, spouse)


def rear_children(passage: Passage) -> None:
    family = passage.figures.family
    for child in passage.children:
        if child.id in passage.dead or child.age is None or child.age >= family.safe_at:
            continue
        table = family.first_year if child.age == 0 and family.first_year else family.survival
        modifiers = modifier_for(passage, "survival")
        fate, why = passage.consult(tag("character", child.id), child.name, table, modifiers)
        if fate is ChildFate.DIES:
            _lose(passage, child, "in childhood" if child.age else "in infancy", why)
        else:
            passage.say(f"{child.name} {fate}", why)


def _conceive(
    passage: Passage, conception: Conception, mother: Member, modifiers: dict[str, int]
) -> tuple[Birth, Why]:
    health = passage.figures.health
    own = mother.id == passage.head.id and health in passage.sheet
    score = passage.sheet.score(health) if own else mother.health or conception.unknown
    modifiers = modifiers | {
        "after last year’s birth": conception.after_a_birth * passage.house.recent_birth,
        "for age": conception.each_year * max((mother.age or 0) - conception.harder_after, 0),
    }
    outcome, _, why = passage.test("conception", health, score, modifiers)
    if not outcome.memorable:
        return Birth.CHILD if outcome.succeeds else Birth.NONE, why
    passage.say(f"{mother.name} is with child", why)
    table = conception.critical if outcome is Outcome.CRITICAL else conception.fumble
    return passage.consult(outcome, "childbirth", table)


def _deliver(passage: Passage, birth: Birth, mother: Member, spouse: Member) -> None:
    family, head = passage.figures.family, passage.head
    for role in (Newcomer.CHILD, Newcomer.TWIN) if birth is Birth.TWINS else (Newcomer.CHILD,):
        child = newborn(passage, role)
        blessing = "A blessed child." if birth is Birth.BLESSED else ""
        arrival = Arrival(child, (head.id, spouse.id), description=blessing)
        passage.say(f"{child.name} is born to {head.name} and {spouse.name}", SELF_EVIDENT, arrival)
        passage.children += (child,)
        if birth in _KILLS_THE_CHILD:
            _lose(passage, child, "at birth")
    if birth in (Birth.LAST, Birth.LAST_DIES):
        passage.say(f"{mother.name} will bear no more children", SELF_EVIDENT, LastBirth(mother.id))
    if birth not in _KILLS_THE_MOTHER:
        return
    if not family.mothers_die:
        passage.say(f"{mother.name} lives", _SPARED)
    elif mother.is_knight and family.takes_spouse:
        other = spouse if mother.id == head.id else head
        passage.kill(other, "that same season", Why(f"in place of {mother.name}"))
    else:
        passage.kill(mother, "in childbirth")


def _lose(passage: Passage, child: Member, when: str, why: Why = SELF_EVIDENT) -> None:
    if passage.figures.family.children_die:
        passage.kill(child, when, why)
    else:
        passage.say(f"{child.name} {ChildFate.ILL}", why.then(_SPARED.working))
