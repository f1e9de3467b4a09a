"""What is left of the year's play: the solo, the GM's event, checks and wounds."""

from dataclasses import replace

from rulebook.checks import Settled
from rulebook.dice import D20
from rulebook.money import in_pounds
from rulebook.winter.account import Option
from rulebook.winter.effects import Healed
from rulebook.winter.household import subject_of
from rulebook.winter.passage import SELF_EVIDENT, Passage, Why
from rulebook.words import count, figure, signed

_REST = (Option("heal", "They heal"), Option("stay", "They stay open"))


def solo(passage: Passage) -> None:
    """It is an ordinary roll, which chips can move, so its check comes in with the others."""
    if ride := passage.house.solo:
        text = f"Rode out alone: a {ride.outcome} at {ride.stat} {figure(ride.level)}"
        passage.say(text, Why(ride.working), earned_by=(ride.entry,))


def personal_event(passage: Passage) -> None:
    if table := passage.figures.events:
        event, why = passage.consult("event", "personal event", table)
        glory, money = passage.earn(event.glory, event.text), passage.pay(event.money, event.text)
        if money != event.money:
            why = why.then(f"it costs {in_pounds(-event.money)}, but nobody goes into debt")
        gains = [f"{signed(glory)} Glory"] * bool(glory) + [in_pounds(money)] * bool(money)
        passage.say(f"{event.text} ({', '.join(gains)})" if gains else event.text, why, news=True)
    passage.ask("words", "In the GM’s words", news=True, default="", for_gm=True, longest=1000)


def settle_checks(passage: Passage) -> None:
    sheet, rolled = passage.sheet, {}

    def die(name: str) -> int:
        face, rolled[name] = passage.roll(subject_of(sheet, name), name, D20)
        return face

    settlement = passage.rules.checks.settle(sheet, passage.house.marks, die)
    # Experience moves the scores all at once. A mark's drop is the GM's to lessen, one by one.
    if rolled:
        passage.sheet = settlement.sheet
    for line in settlement.lines:
        if line.name in rolled:
            # The roll's own working has the face already.
            why = rolled[line.name].then(line.working.partition(", ")[2] or "a 20 always gains")
            _tell(passage, line, "+1" if line.step else "no gain", why)
            passage.checks.append(line)
        else:
            passage.checks.append(_cash(passage, line))
    passage.earn(sum(line.glory for line in passage.checks), "The year's marks")


def _cash(passage: Passage, mark: Settled) -> Settled:
    subject = subject_of(passage.sheet, mark.name)
    glory, why = passage.amount(subject, f"Glory: {mark.name}", mark.glory, mark.working)
    _tell(passage, mark, f"{signed(glory)} Glory", why)
    lost = mark.step and passage.shift(f"{subject}/drop", mark.name, mark.step, f"for {mark.sign}")
    return replace(mark, glory=glory, step=-lost)


def _tell(passage: Passage, check: Settled, result: str, why: Why) -> None:
    earned_by = tuple(passage.house.earned_by.get(check.name, ()))
    passage.say(f"{check.sign} {check.name} {check.score}: {result}", why, earned_by=earned_by)


def heal(passage: Passage) -> None:
    if wounds := passage.house.wounds:
        rest = passage.ask("wounds", "Wounds", options=lambda: _REST, default="heal", for_gm=True)
        if rest.value == "heal":
            passage.say(f"Heals {count(wounds, 'hit point')}", SELF_EVIDENT, Healed())
