"""The knight's marriage, and what befalls the rest of the family."""

from rulebook.money import PENCE_PER_POUND, in_pounds
from rulebook.winter.account import Option
from rulebook.winter.effects import Arrival, ManorGained, Wedding
from rulebook.winter.figures import KinEvent, Match
from rulebook.winter.household import Member, Newcomer, Relative, tag
from rulebook.winter.passage import SELF_EVIDENT, Passage, Why
from rulebook.winter.steps.newcomers import mother_among, newborn, spouse_for
from rulebook.words import again, count

COURTING = "Courtesy"
_LONGEST_NAMESAKE = 60
"""So that a manor named for the spouse has a name that fits."""
_SUITS = (
    Option("no", "Not this year"),
    Option("wait", "Court, and wait for a better match"),
    Option("marry", "Court, and marry"),
)


def court(passage: Passage) -> None:
    head, waited = passage.head, passage.carried.years_waited
    if passage.house.married or passage.house.age < passage.figures.family.grown_at:
        passage.carry(years_waited=0)
        return
    default = "no" if head.is_knight else "marry"
    family = passage.figures.family
    hint = (
        f"Courting takes a success at {COURTING}. Each year of waiting then adds "
        f"{family.for_waiting} to the roll for a match. The GM can name a spouse instead, on "
        "the Family page."
    )
    suit = passage.ask(
        "suit", "Courtship", hint=hint, options=lambda: _SUITS, default=default, leads_to=("match",)
    ).value
    if suit == "no" or not _finds_favour(passage):
        return
    if suit == "wait":
        passage.carry(years_waited=waited + 1)
        passage.say(f"Has waited {count(waited + 1, 'year')}")
        return
    patience = {"for waiting": waited * family.for_waiting}
    match, why = passage.consult("match", "marriage", family.matches, patience)
    passage.spouse = _wed(passage, head, Newcomer.SPOUSE, why, match.glory)
    passage.carry(years_waited=0)
    if head.is_knight:
        _take_dowry(passage, passage.spouse, match)


def family_event(passage: Passage) -> None:
    living = [each for each in passage.house.relatives if each.person.id not in passage.dead]
    if not living:
        return
    event, why = passage.consult("event", "family event", passage.figures.family.events)
    fitting = {
        tag("character", each.person.id): each for each in living if _fits(passage, event, each)
    }
    if not fitting:
        nobody = "" if event is KinEvent.NOTHING else f": {event} fits nobody"
        passage.say(f"Nothing befalls the family{nobody}", why)
        return
    passage.say(event.capitalize(), why)
    lots = {
        tag("character", each.person.id): passage.draw(f"whom/{place}", 1_000_000)
        for place, each in enumerate(passage.house.relatives)
    }
    whom = passage.ask(
        "whom",
        "It falls on",
        options=lambda: (Option(key, each.person.name) for key, each in fitting.items()),
        default=min(fitting, key=lambda key: lots[key]),
        for_gm=True,
        by_lot=True,
    )
    _befall(passage, event, fitting[whom.value])


def _finds_favour(passage: Passage) -> bool:
    if COURTING not in passage.sheet:
        return True
    outcome, _, why = passage.test("courtesy", COURTING, passage.sheet.score(COURTING))
    passage.say("The suit prospers" if outcome.succeeds else "The suit comes to nothing", why)
    return outcome.succeeds


def _wed(passage: Passage, person: Member, role: Newcomer, why: Why, glory: int = 0) -> Member:
    spouse = spouse_for(passage, role, person)
    effects = Arrival(spouse, glory=glory), Wedding(person.id, spouse.id)
    passage.say(f"{person.name} marries {spouse.name}", why, *effects)
    return spouse


def _take_dowry(passage: Passage, spouse: Member, match: Match) -> None:
    preset = passage.rules.preset
    passage.award("glory", f"Married {spouse.name}", preset.glory.from_marriage(match.glory))
    for nth in range(1, match.manors + 1):
        name = again(f"{spouse.name[:_LONGEST_NAMESAKE]}’s manor", nth)
        text = f"{spouse.name} brings {'a' if nth == 1 else 'another'} manor"
        manor = ManorGained(name, preset.land.manor_yield)
        passage.befall(f"manor/{nth}", text, SELF_EVIDENT, manor)
    if passage.figures.family.dowry_in_money:
        pounds, why = passage.roll("dowry", "dowry", match.pounds)
        pence = passage.pay(pounds * PENCE_PER_POUND, f"{spouse.name}’s dowry")
        passage.say(f"{spouse.name} brings {in_pounds(pence)}", why)


def _fits(passage: Passage, event: KinEvent, relative: Relative) -> bool:
    family, (person, married, spouse) = passage.figures.family, relative
    grown = (person.age or 0) >= family.grown_at
    match event:
        case KinEvent.DEATH:
            return grown or family.children_die
        case KinEvent.MARRIAGE:
            return grown and not married
        case KinEvent.BIRTH:
            mother = mother_among(family, person, spouse) if spouse else None
            return bool(mother and not mother.barren)
    return grown and event is not KinEvent.NOTHING


def _befall(passage: Passage, event: KinEvent, relative: Relative) -> None:
    person, _, spouse = relative
    match event:
        case KinEvent.DEATH:
            passage.kill(person, f"at {person.age}")
        case KinEvent.MARRIAGE:
            _wed(passage, person, Newcomer.IN_LAW, SELF_EVIDENT)
        case KinEvent.BIRTH if spouse:
            child = newborn(passage, Newcomer.RELATIVES_CHILD)
            text = f"{child.name} is born to {person.name} and {spouse.name}"
            passage.say(text, SELF_EVIDENT, Arrival(child, (person.id, spouse.id)))
        case KinEvent.MISSING:
            passage.say(f"{person.name} goes missing", news=True)
        case KinEvent.SCANDAL:
            passage.say(f"{person.name} is caught up in a scandal", news=True)
