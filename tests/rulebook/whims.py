"""House rules drawn at random from all that the marks allow, and most often from their edges."""

from itertools import pairwise

from rulebook.dice import Dice
from rulebook.house_rules.amending import amend
from rulebook.house_rules.names import Names, Scored
from rulebook.house_rules.singles import Choice, Handful, Money, Switch, Text, Whole
from rulebook.house_rules.sorts import Record, Tabled
from rulebook.refusal import Refusal


def any_house_rules(preset, chance):
    book = amend(preset, {})
    sorts = {key: clause.sort for key, clause in book.clauses.items()}
    sorts |= {f"{key}.Whim {len(key)}": listed.sort for key, listed in book.lists.items()}
    # Some houses change a little, and some everything. Some push it all the same way.
    share, lean = chance.choice([0.2, 0.6, 1]), chance.choice([0.05, 0.5, 0.95])
    whims = Whims(chance, lean)
    drawn = {key: whims.stored(sort) for key, sort in sorts.items() if chance.random() < share}
    missed = chance.choice([0, 0.3, 1])
    removable = (key for key, clause in book.clauses.items() if clause.removable)
    drawn |= {key: None for key in removable if chance.random() < missed}
    kept = {}
    # Figures can contradict only their neighbours, so most lots are taken whole.
    for lot in {key.split(".")[0]: None for key in drawn}:
        kept |= _accepted(preset, {k: v for k, v in drawn.items() if k.split(".")[0] == lot})
    return kept


def changed(preset, key, **parts):
    """The house rule that changes these parts of one of the book's records."""
    clause = amend(preset, {}).clauses[key]
    return {key: clause.sort.dump(clause.value) | parts}


def _accepted(preset, drawn, kept=None):
    kept = kept or {}
    try:
        amend(preset, kept | drawn)
    except Refusal:
        if len(drawn) == 1:
            return kept
        items, half = list(drawn.items()), len(drawn) // 2
        return _accepted(preset, dict(items[half:]), _accepted(preset, dict(items[:half]), kept))
    return kept | drawn


class Whims:
    def __init__(self, chance, lean):
        self.chance, self.lean = chance, lean

    def between(self, least, most):
        edge = most if self.chance.random() < self.lean else least
        return edge if self.chance.random() < 0.6 else self.chance.randint(least, most)

    def dice(self, least, most):
        count = self.between(1, min(most - least, 100))
        sides = self.between(2, min((most - least) // count + 1, 1000))
        lowest = self.between(least, most - count * (sides - 1))
        return f"{count}d{sides}{lowest - count:+}"

    def table(self, sort):
        dice = Dice.parse(self.chance.choice(["1d20", "2d6", self.dice(-1000, 1000)]))
        totals = range(dice.count + dice.bonus, dice.count * dice.sides + dice.bonus + 1)
        cuts = self.chance.sample(totals[1:], self.between(0, min(len(totals) - 1, 5)))
        edges = pairwise([totals.start, *sorted(cuts), totals.stop])
        rows = [[low, after - 1, self.stored(sort.result)] for low, after in edges]
        empty = sort.mark.may_be_empty and self.chance.random() < 0.3
        return {"dice": str(dice), "rows": [] if empty else rows}

    def names(self, sort):
        draw = self.chance.choices if sort.mark.repeats else self.chance.sample
        return draw(sort.known, k=self.between(0 if sort.mark.may_be_empty else 1, 4))

    def stored(self, sort):
        match sort:
            case Tabled():
                return self.table(sort)
            case Record():
                return {name: self.stored(part) for name, part in sort.parts.items()}
            case _ if sort.optional and self.chance.random() < 0.3:
                return None
            case Whole(mark):
                return self.between(mark.least, mark.most)
            case Money(mark):
                return f"£{self.between(mark.least, mark.most)}".replace("£-", "-£")
            case Handful(mark):
                return self.dice(mark.least, mark.most)
            case Names():
                return ", ".join(self.names(sort))
            case Scored(mark):
                scores = (f"{n} {self.between(mark.least, mark.most)}" for n in self.names(sort))
                return ", ".join(scores)
            case Switch():
                return self.chance.random() < self.lean
            case Choice():
                return str(self.chance.choice(sort.options))
            case Text(mark):
                return "<i id=x>{0}%s".ljust(self.between(1, mark.most), "x")[: mark.most]
