"""What each Glory Level brings, and how it is spent."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import count as counting

from rulebook.creation.questions import Spend
from rulebook.glory import gain_at
from rulebook.seeded import SeededDice
from rulebook.sheet import Kind
from rulebook.winter.account import Option
from rulebook.winter.effects import Advantage
from rulebook.winter.passage import MOST_POINTS, SELF_EVIDENT, Passage, Why
from rulebook.winter.steps.raises import SKILLS, Raise, attributes_under_their_limits, choose, under
from rulebook.words import a_few, count

CHIP, REPUTATION, ADVANTAGE = "chip", "Reputation point", "advantage point"
SAVE = Option("save", "Save for another year")

Price = tuple[int, int]
"""In points, and in chips."""
Offer = Callable[[Passage], dict[Raise, Price]]


def advance(passage: Passage) -> None:
    gained: Counter[str] = Counter()
    for level in passage.rules.preset.glory.levels_due(passage.glory, passage.rewarded):
        gained.update(_reach(passage, level.number))
        passage.rewarded = level
    passage.chips += gained.pop(CHIP, 0)
    passage.reputation += gained.pop(REPUTATION, 0)
    saved = {}
    for unit in passage.rules.preset.advancement:
        if held := gained[unit] + passage.carried.saved.get(unit, 0):
            if unit == ADVANTAGE:
                left = _take_advantage(passage, held)
            else:
                left = _spend(passage, unit, held, fresh=bool(gained[unit]))
            if left and passage.figures.saves_points:
                saved[unit] = left
                passage.say(f"{count(left, unit)} saved", news=bool(gained[unit]))
    passage.carry(saved=saved)


def _reach(passage: Passage, level: int) -> dict[str, int]:
    rules, title = passage.rules, f"Glory Level {level}"
    due = {unit: gain_at(gains, level) for unit, gains in rules.preset.advancement.items()}
    gains = {
        unit: passage.amount(
            f"level/{level}/{unit}", f"{unit}s at {title}", amount, most=MOST_POINTS
        )
        for unit, amount in {CHIP: rules.chips_at(level), **due}.items()
        if amount
    }
    brought = ", ".join(count(amount, unit) for unit, (amount, _) in gains.items() if amount)
    # A line has one lever, so the GM gets a line for each of several gains.
    whys = [why for _, why in gains.values()]
    why = whys[0] if len(whys) == 1 else SELF_EVIDENT
    passage.say(f"{title} brings {brought or 'nothing'}", why, news=True)
    for unit, (amount, why) in gains.items() if len(gains) > 1 else ():
        passage.say(count(amount, unit), why, idle=not why.working)
    return {unit: amount for unit, (amount, _) in gains.items()}


def _spend(passage: Passage, unit: str, held: int, *, fresh: bool) -> int:
    """Gives the points left. Those saved in earlier years don't hold winter up again."""
    others = [SAVE] if passage.figures.saves_points else []
    saving = SAVE.value if others else None
    for nth in counting(1):
        prices = _OFFERS[unit](passage) if held else {}
        raises = [
            each
            for each, (cost, chips) in prices.items()
            if cost <= held and chips <= passage.chips
        ]
        if not raises:
            break
        title, default = f"{count(held, unit)} to spend", None if fresh else saving
        chosen = choose(
            passage, f"{unit}/{nth}", title, raises.copy, *others, default=default, suggested=saving
        )
        if not isinstance(chosen, Raise):
            break
        cost, chips = prices[chosen]
        held, passage.chips = held - cost, passage.chips - chips
    return held


def _take_advantage(passage: Passage, held: int) -> int:
    title = f"{count(held, ADVANTAGE)}, in your own words"
    if not (words := passage.ask(ADVANTAGE, title, default="").value):
        return held
    passage.say(f"Gains an advantage: {words}", Why(count(held, ADVANTAGE)), Advantage(words))
    return 0


def _anything(passage: Passage) -> dict[Raise, Price]:
    others = under(passage.sheet, None, *SKILLS, Kind.TRAIT, Kind.PASSION)
    return dict.fromkeys([*attributes_under_their_limits(passage), *others], (1, 0))


def _attributes(passage: Passage) -> dict[Raise, Price]:
    costs = _as_in_creation(passage, "attributes").costs
    priced = ((each, costs.get(each.name, 1)) for each in attributes_under_their_limits(passage))
    return {
        each._replace(note=f" ({cost} points)" * (cost > 1)): (cost, 0) for each, cost in priced
    }


def _skills(passage: Passage) -> dict[Raise, Price]:
    spend = _as_in_creation(passage, "skills")
    starting = passage.rules.preset.starting_sheet(SeededDice(0))
    untrained = {(stat.name, stat.base): stat for stat in starting.of_kind(*SKILLS)}
    prices = {}
    for stat in passage.sheet.of_kind(*SKILLS):
        step = spend.later_raise
        if default := untrained.get((stat.name, stat.base)):
            step = max(default.value + spend.first_raise(default) - stat.value, 0) or step
        chips = spend.chips.get(stat.name, 0) * passage.rules.options.chips
        note = f" (and {a_few(chips, 'chip')})" if chips else ""
        prices[Raise(stat.name, step, note)] = (1, chips)
    return prices


def _as_in_creation(passage: Passage, key: str) -> Spend:
    """A point buys the same now as it did when the knight was made."""
    parts = (part for step in passage.rules.preset.creation_steps for part in step.parts)
    return next(part for part in parts if isinstance(part, Spend) and part.key == key)


_OFFERS: Mapping[str, Offer] = {
    "bonus point": _anything,
    "attribute point": _attributes,
    "skill point": _skills,
}
