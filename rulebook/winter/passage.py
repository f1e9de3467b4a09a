"""A household partway through winter, and the means by which each step moves it on."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rulebook.checks import Settled
from rulebook.dice import Dice
from rulebook.house_rules import Table
from rulebook.money import PENCE_PER_POUND
from rulebook.outcomes import Outcome
from rulebook.rules import Rules
from rulebook.seeded import lot
from rulebook.winter.account import Lever, Line, Option, Question, Record, Thrown, Wanted
from rulebook.winter.effects import Death, Earned, Effect, Paid
from rulebook.winter.figures import USUAL_GRADE, Step
from rulebook.winter.household import Household, Member, tag
from rulebook.words import figure, signed

Value = TypeVar("Value")
Modifiers = Mapping[str, int]

MOST_RULED = 100_000
MOST_POINTS = 50
"""For a ruling on points to spend, since each of them is a question."""
DIES, SPARED = "dies", "spared"


class Halt(Exception):
    """Winter can go no further without this."""

    def __init__(self, awaited: Wanted | Question) -> None:
        self.awaited = awaited


class Why(NamedTuple):
    """How a result came about, and the key by which the GM can override it."""

    working: str = ""
    lever: str = ""

    def then(self, words: str) -> "Why":
        return Why(f"{self.working}; {words}" if self.working else words, self.lever)


SELF_EVIDENT = Why()


class Passage:
    """Only `pass_winter` makes one and only its steps change it, so winter stays pure."""

    def __init__(self, rules: Rules, house: Household, record: Record) -> None:
        self.rules, self.figures = rules, rules.preset.winter
        self.house, self.head, self.record = house, house.head, record
        self.sheet, self.carried = house.sheet, house.carried
        self.glory, self.rewarded = house.glory, house.rewarded
        self.chips, self.money, self.reputation = house.chips, house.money, house.reputation
        self.spouse, self.children = house.spouse, house.children
        self.squires, self.horses = house.squires, house.horses
        self.grade = USUAL_GRADE
        self.spent = self.income = 0
        self.dead: set[int] = set()
        self.partner: Passage | None = None
        """The winter of a spouse who has one of their own."""

        self.step = Step.SOLO
        self.done: list[Step] = []
        self.awaited: Wanted | Question | None = None
        self.dice = dict(record.dice)
        self.read: set[str] = set()
        self.turned: list[str] = []
        self.lines: dict[Step, list[Line]] = {}
        self.effects: list[Effect] = []
        self.checks: list[Settled] = []
        self.questions: dict[str, Question] = {}
        self.levers: dict[str, Lever] = {}

    def roll(self, subject: str, label: str, dice: Dice) -> tuple[int, Why]:
        return self._total(subject, label, dice, self._throw(subject, label, dice, 0))

    def consult(
        self, subject: str, label: str, table: Table[Value], modifiers: Modifiers | None = None
    ) -> tuple[Value, Why]:
        level = sum((modifiers or {}).values())
        thrown = self._throw(subject, label, table.dice, level)
        rolled = table.dice.total(thrown.faces)
        working = f"{table.dice}: {rolled}"
        if words := _in_words(modifiers or {}):
            working += f"{words} = {figure(rolled + level)}"
        lever = Lever(label, rolled + level, table.rows[0].low, table.rows[-1].high, table)
        total, why = self._ruled(subject, lever, working)
        row = table.row(total)
        why = why.then(f"row {row.span}")
        return row.value, self._reread(
            label, why, thrown, level, lambda at: table.lookup(rolled + at)
        )

    def test(
        self, subject: str, label: str, score: int, modifiers: Modifiers | None = None
    ) -> tuple[Outcome, int, Why]:
        """A roll of a stat: its outcome, and the total of its dice."""
        # Always the preset's first style, so that switching style can't change a rolled result.
        style = self.rules.style(self.rules.preset.styles[0])
        level = score + sum((modifiers or {}).values())
        thrown = self._throw(subject, label, style.dice, level)
        total, why = self._total(subject, label, style.dice, thrown)
        faces = [(total + each) // style.dice.count for each in range(style.dice.count)]
        outcome = style.judge(level, faces).outcome
        why = why.then(f"a {outcome} against {label} {score}{_in_words(modifiers or {})}")
        why = self._reread(label, why, thrown, level, lambda at: style.judge(at, faces).outcome)
        return outcome, total, why

    def amount(
        self, subject: str, label: str, value: int, working: str = "", most: int = MOST_RULED
    ) -> tuple[int, Why]:
        """A figure that takes no dice, unless the GM has ruled otherwise."""
        return self._ruled(subject, Lever(label, value, 0, most), working)

    def sum_of_money(self, subject: str, label: str, pence: int) -> tuple[int, Why]:
        lever = Lever(label, pence, min(pence, 0), MOST_RULED * PENCE_PER_POUND, money=True)
        return self._ruled(subject, lever, "")

    def befall(self, subject: str, text: str, why: Why, *effects: Effect) -> bool:
        """A result that takes no dice and has no size. Gives whether the GM lets it happen."""
        lever = Lever(f"“{text}”", 1, 0, 1, words=("void", "in force"))
        happens, why = self._ruled(subject, lever, why.working)
        if happens:
            self.say(text, why, *effects, news=True)
        else:
            self.say(f"Set aside: {text}", why)
        return bool(happens)

    def draw(self, subject: str, among: int) -> int:
        """Chance that isn't worth a die, such as a name. It falls the same way every time."""
        seed = self.house.seeds.get(self.step, self.house.seed)
        return lot(seed, f"{self.house.year}/{subject}", among)

    def ask(self, subject: str, title: str, *, news: bool = False, **details: Any) -> Option:
        """An answer that an earlier change has made illegal counts as none."""
        question = Question(key=self.key(subject), title=title, **details)
        self.questions[question.key] = question
        chosen = question.option(self.record.choices.get(question.key))
        if not (chosen := chosen or question.option(question.default)):
            raise Halt(question)
        text = f"{title}: {chosen.label}" if chosen.label else title
        self._note(
            Line(
                text, news=news and bool(chosen.label), question=question.key, idle=not chosen.label
            )
        )
        return chosen

    def key(self, subject: str) -> str:
        return f"{self.step}/{subject}"

    def say(
        self,
        text: str,
        why: Why = SELF_EVIDENT,
        *effects: Effect,
        earned_by: tuple[int, ...] = (),
        news: bool = False,
        idle: bool = False,
    ) -> None:
        self.effects += effects
        self._note(Line(text, why.working, news or bool(effects), earned_by, why.lever, idle=idle))

    def move(self, name: str, step: int, why: Why = SELF_EVIDENT) -> None:
        before = self.sheet.score(name)
        self.sheet = self.sheet.moved({name: step})
        self.say(f"{name} {before} → {self.sheet.score(name)}", why)

    def shift(self, subject: str, name: str, step: int, working: str) -> int:
        """A loss or a gain that takes no dice. Gives its size, which the GM may have lessened."""
        size, label = abs(step), f"{name} {'lost' if step < 0 else 'regained'}"
        size, why = self._ruled(subject, Lever(label, size, 0, size), working)
        if size:
            self.move(name, -size if step < 0 else size, why)
        else:
            self.say(f"{name} stays at {self.sheet.score(name)}", why)
        return size

    def earn(self, glory: int, reason: str) -> int:
        """Gives what was earned, since no loss takes Glory below 0."""
        if glory := max(glory, -self.glory):
            self.glory += glory
            self.effects.append(Earned(glory, reason))
        return glory

    def award(self, subject: str, reason: str, glory: int, working: str = "") -> None:
        if glory:
            glory, why = self.amount(subject, f"Glory: {reason}", glory, working)
            self.say(f"{reason}: {signed(self.earn(glory, reason))} Glory", why)

    def pay(self, pence: int, reason: str, manor: int | None = None) -> int:
        """Gives what changed hands, since nobody pays more than they have."""
        if pence := max(pence, -self.money):
            self.money += pence
            self.effects.append(Paid(pence, reason, manor))
        return pence

    def carry(self, **values: Any) -> None:
        self.carried = replace(self.carried, **values)

    def kill(self, person: Member, cause: str, why: Why = SELF_EVIDENT) -> bool:
        """Whether they die. A player's knight does only when the GM says so."""
        if person.is_knight:
            self.say(f"{person.name} is at death’s door {cause}", why)
            verdicts = (Option(DIES, f"{person.name} dies"), Option(SPARED, f"{person.name} lives"))
            verdict = self.ask(
                tag("character", person.id), "The GM’s word", options=lambda: verdicts, for_gm=True
            )
            if verdict.value == SPARED:
                return False
            why = SELF_EVIDENT
        self.dead.add(person.id)
        self.say(text := f"{person.name} dies {cause}", why, Death(person.id))
        if (partner := self.partner) and person.id in (self.head.id, partner.head.id):
            partner.dead.add(person.id)
            if person.id == partner.head.id:
                partner.lines.setdefault(self.step, []).append(Line(text, news=True))
        return True

    def _note(self, line: Line) -> None:
        self.lines.setdefault(self.step, []).append(line)

    def _throw(self, subject: str, label: str, dice: Dice, level: int) -> Thrown:
        # A house rule can change which dice are rolled, and the old faces wouldn't fit them.
        wanted = Wanted(self.step, f"{subject}/{dice.count}d{dice.sides}", label, dice, level)
        if (key := wanted.key) not in self.dice:
            if not (faces := self.record.throw and self.record.throw(wanted)):
                raise Halt(wanted)
            self.dice[key] = Thrown(faces, level)
        self.read.add(key)
        return self.dice[key]

    def _total(self, subject: str, label: str, dice: Dice, thrown: Thrown) -> tuple[int, Why]:
        total = dice.total(thrown.faces)
        lever = Lever(label, total, dice.count + dice.bonus, dice.count * dice.sides + dice.bonus)
        return self._ruled(subject, lever, f"{dice}: {total}")

    def _reread(
        self, label: str, why: Why, thrown: Thrown, level: int, read: Callable[[int], object]
    ) -> Why:
        """Own up where a die no longer means what it did, unless the GM has ruled on it."""
        if thrown.level == level or why.lever in self.record.rulings:
            return why
        if (first := read(thrown.level)) == (now := read(level)):
            return why
        self.turned.append(
            f"{self.step}: the die for {label} was “{first}” when rolled, and is now “{now}”"
        )
        return why.then(f"it was “{first}” when rolled")

    def _ruled(self, subject: str, lever: Lever, working: str) -> tuple[int, Why]:
        why = Why(working, self.key(subject))
        self.levers[why.lever] = lever
        if not (ruling := self.record.rulings.get(why.lever)):
            return lever.value, why
        value = min(max(ruling.value, lever.least), lever.most)
        return value, why.then(f"the GM makes it {lever.written(value)} ({ruling.reason})")


def _in_words(modifiers: Modifiers) -> str:
    return "".join(f", {signed(amount)} {name}" for name, amount in modifiers.items() if amount)
