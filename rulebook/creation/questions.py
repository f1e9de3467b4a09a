"""The kinds of question that a step can ask."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulebook.creation.asked import Answer, Asked, Option, Problem, Row
from rulebook.creation.steps import Making, Question
from rulebook.refusal import Refusal
from rulebook.sheet import Sheet, Stat
from rulebook.words import a_few, count, figure

MOST_RAISES = 99

Among = Callable[[Sheet], Iterable[str]]
Cap = Callable[[Stat], int | None]


def no_cap(stat: Stat) -> None:
    return None


@dataclass(frozen=True)
class Choose(Question):
    """One of a few named things, such as a faith."""

    options: Mapping[str, str]
    """Each with its note. The commonest comes first."""
    effect: Callable[[Making, str], Making] = lambda making, name: making

    def offers(self, making: Making) -> list[str]:
        return list(self.options)

    def ask(self, making: Making, answer: Answer | None) -> tuple[Asked, Making]:
        picked = _picked(self, answer, self.offers(making))
        if len(picked) > 1:
            raise Refusal(f"Choose only one for “{self.title}”.")
        options = [Option(name, name in picked, note) for name, note in self.options.items()]
        return _picking(self, options, 1), self.effect(making, picked[0]) if picked else making


@dataclass(frozen=True)
class Improve(Question):
    """Some different stats, each of which goes up."""

    among: Among
    becomes: Callable[[Stat, int], int]
    """The new score, from the stat and its score now."""
    picks: int = 1
    cap: Cap = no_cap

    def offers(self, making: Making) -> list[str]:
        return list(self.among(making.sheet))

    def ask(self, making: Making, answer: Answer | None) -> tuple[Asked, Making]:
        sheet = making.sheet
        names = self.offers(making)
        picked = _picked(self, answer, names)
        options = [self._option(sheet, name, name in picked) for name in names]
        faults = [self._fault(sheet[name], *self._rise(sheet, name), name) for name in picked]
        faults += (
            f"{name} and {sheet[name].opposite} are opposites, so choose one."
            for name in picked
            if name != sheet[name].opposite and sheet[name].opposite in picked
        )
        # House rules can leave fewer stats able to rise than there are picks.
        able = {sheet[option.name] for option in options if option.allowed or option.chosen}
        asked = _picking(self, options, min(self.picks, len(able)), filter(None, faults))
        return asked, self.taking(making, picked)

    def taking(self, making: Making, picked: Sequence[str]) -> Making:
        rises = ((name, *self._rise(making.sheet, name)) for name in picked)
        return making.moved({name: after - before for name, before, after in rises})

    def _rise(self, sheet: Sheet, name: str) -> tuple[int, int]:
        before = sheet.score(name)
        return before, max(self.becomes(sheet[name], before), before)

    def _option(self, sheet: Sheet, name: str, chosen: bool) -> Option:
        stat, (before, after) = sheet[name], self._rise(sheet, name)
        note = f"{before} to {after}" if after > before else f"already {before}"
        return Option(
            name, chosen, note, not self._fault(stat, before, after, name), stat.kind.heading
        )

    def _fault(self, stat: Stat, before: int, after: int, name: str) -> str:
        if after == before:
            return f"{name} is already {after}, so choose another."
        return _over_cap(name, after, self.cap(stat))


@dataclass(frozen=True)
class Spend(Question):
    among: Among
    points: int | Callable[[Making], int]
    cap: Cap = no_cap
    costs: Mapping[str, int] = field(default_factory=dict)
    """The points for a raise, where that isn't 1."""
    first_raise: Callable[[Stat], int] = lambda stat: 1
    """What a stat's first raise adds."""
    later_raise: int = 1
    chips: Mapping[str, int] = field(default_factory=dict)
    """The chips that a raise also costs, where it costs any."""
    optional: bool = False
    """Whether points may be left, because a later question has a use for them."""

    def offers(self, making: Making) -> list[str]:
        return list(self.among(making.sheet))

    def ask(self, making: Making, answer: Answer | None) -> tuple[Asked, Making]:
        names = self.offers(making)
        raises = self._raises(answer, names)
        after = making.moved({n: self._gain(making.sheet[n], each) for n, each in raises.items()})
        if making.chips is not None:
            after = replace(after, chips=self._chips_left(making.chips, raises))
        rows = tuple(self._row(making, after, name, raises) for name in names)
        total = self.points if isinstance(self.points, int) else self.points(making)
        left = total - sum(row.raises * row.cost for row in rows)
        problems = [Problem(self.key, fault) for fault in self._faults(making, rows, raises, left)]
        if not self.optional and any(row.can_rise(left) for row in rows):
            problems.append(Problem(self.key, f"Spend {count(left, 'more point')}.", True))
        asked = Asked(kind="spend", key=self.key, title=self.title, total=total, left=left)
        return replace(asked, rows=rows, problems=tuple(problems)), after

    def _raises(self, answer: Answer | None, names: Sequence[str]) -> dict[str, int]:
        if answer is None:
            return {}
        if not isinstance(answer, Mapping):
            raise Refusal(f"“{self.title}” takes a number for each stat.")
        _verify_names(self, answer, names)
        for name, raises in answer.items():
            if type(raises) is not int or abs(raises) > MOST_RAISES:
                raise Refusal(f"Raise {name} by a whole number, at most {MOST_RAISES}.")
        return {name: raises for name, raises in answer.items() if raises}

    def _gain(self, stat: Stat, raises: int) -> int:
        return self.first_raise(stat) + (raises - 1) * self.later_raise if raises > 0 else raises

    def _row(self, before: Making, after: Making, name: str, raises: Mapping[str, int]) -> Row:
        stat, start = before.sheet[name], before.sheet.score(name)
        cap, first, cost = self.cap(stat), self.first_raise(stat), self.costs.get(name, 1)
        most = None if cap is None else max((cap - start - first) // self.later_raise + 1, 0)
        notes = [f"{cost} points a raise"] if cost > 1 else []
        if first > 1:
            notes.append(f"the first point makes it {start + first}")
        if chips := 0 if before.chips is None else self.chips.get(name, 0):
            affordable = self._chips_left(before.chips, raises, but_for=name) // chips
            most = affordable if most is None else min(most, affordable)
            notes.append(f"each raise also costs {a_few(chips, 'chip')}")
        score, note, made = after.sheet.score(name), "; ".join(notes), raises.get(name, 0)
        return Row(name, start, made, score, cost, most, note, stat.kind.heading, chips)

    def _chips_left(self, held: int | None, raises: Mapping[str, int], but_for: str = "") -> int:
        costs = (self.chips.get(n, 0) * max(each, 0) for n, each in raises.items() if n != but_for)
        return max((held or 0) - sum(costs), 0)

    def _faults(
        self, making: Making, rows: Iterable[Row], raises: Mapping[str, int], left: int
    ) -> Iterator[str]:
        if left < 0:
            yield f"That is {count(-left, 'point')} too many."
        for row in rows:
            if row.raises < 0:
                yield f"{row.name} is {row.score}, and can't go below {row.start}."
            elif row.most is not None and row.raises > row.most:
                # Not the row's score, which points on the other side of a pair can pull back.
                stat = making.sheet[row.name]
                reach = row.start + self._gain(stat, row.raises)
                yield _over_cap(row.name, reach, self.cap(stat)) or (
                    f"{row.name} would cost {count(row.raises * row.chips, 'chip')}, "
                    f"and the knight has {self._chips_left(making.chips, raises, row.name)}."
                )


@dataclass(frozen=True)
class Number(Question):
    """A fact about the knight, such as the lord's Glory. It is `least` until it is given."""

    least: int
    most: int
    effect: Callable[[Making, int], Making]
    likely: tuple[int, int]
    """The range that a random knight's falls in."""

    def ask(self, making: Making, answer: Answer | None) -> tuple[Asked, Making]:
        number = self.least if answer is None else answer
        if type(number) is not int or not self.least <= number <= self.most:
            span = f"from {figure(self.least)} to {figure(self.most)}"
            raise Refusal(f"“{self.title}” takes a whole number {span}.")
        bounds = (self.least, self.most)
        asked = Asked(kind="number", key=self.key, title=self.title, number=number, bounds=bounds)
        return asked, self.effect(making, number)


def _picked(question: Question, answer: Answer | None, names: Sequence[str]) -> list[str]:
    if answer is None:
        return []
    if not isinstance(answer, list | tuple):
        raise Refusal(f"“{question.title}” takes a list of names.")
    _verify_names(question, answer, names)
    if len(set(answer)) < len(answer):
        raise Refusal(f"Choose each only once for “{question.title}”.")
    return list(answer)


def _verify_names(question: Question, given: Iterable[str], names: Sequence[str]) -> None:
    for name in given:
        if name not in names:
            raise Refusal(f"“{name}” isn't one of the choices for “{question.title}”.")


def _picking(
    question: Question, options: Sequence[Option], total: int, faults: Iterable[str] = ()
) -> Asked:
    left = total - sum(option.chosen for option in options)
    problems = [Problem(question.key, fault) for fault in faults]
    if left < 0:
        problems.append(Problem(question.key, f"That is {count(-left, 'choice')} too many."))
    elif left:
        text = "Choose one." if total == 1 else f"Choose {left} more."
        problems.append(Problem(question.key, text, unfinished=True))
    asked = Asked(kind="pick", key=question.key, title=question.title, total=total, left=left)
    return replace(asked, options=tuple(options), problems=tuple(problems))


def _over_cap(name: str, score: int, cap: int | None) -> str:
    if cap is None or score <= cap:
        return ""
    return f"{name} would be {score}, and can't go above {cap} here."
