"""Deciding what each name with a number is, and collecting them for one person."""

from collections.abc import Sequence

from campaign import limits
from characters.importers import names
from characters.importers.items import Item, is_opposite
from characters.importers.reading import Claim, Found, Reading
from characters.importers.tokens import Line, as_exact
from rulebook.refusal import Refusal
from rulebook.sheet import PAIR_TOTAL, Kind, Stat

_LONGEST_UNKNOWN = 4
"""In words, before any brackets. More than that is a sentence."""
_MOST = {"glory": limits.GLORY, "age": limits.AGE}


class Scores:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.heading: Kind | None = None
        self.knows_any = False
        self.repeats_are_anothers = False
        self._places: dict[str, int] = {}

    def take(self, pieces: Sequence[Item | Line]) -> None:
        waiting = list(reversed(pieces))
        while waiting:
            piece, following = waiting.pop(), waiting[-1] if waiting else None
            if isinstance(piece, Line):
                if not _is_derived(piece):
                    self.leave(piece)
            elif isinstance(following, Item) and self._take_pair(piece, following):
                waiting.pop()
            elif not self._take_one(piece):
                self.leave(piece.source)

    def leave(self, line: Line) -> None:
        words = line.trimmed().words
        if names.letters(words) and words not in self.reading.unread[-1:]:
            self.reading.unread.append(words)

    def _take_pair(self, first: Item, second: Item) -> bool:
        """Two sides with a slash between, of which the rules may know one or neither."""
        if not second.paired or first.signed or not (_fits(first) and _fits(second)):
            return False
        one, other = (None if each.exact else names.known(each.name) for each in (first, second))
        if (one and other) or first.name.casefold() == second.name.casefold():
            return False
        usual, plain, odd = (one, first, second) if one else (other, second, first)
        if usual and is_opposite(odd.name, plain.name):
            stat, side = usual
            opposite = next(name for name in stat.names if name != side)
            return self._add(stat, Claim(side, plain.score), Claim(opposite, odd.score))
        adds_up = self.heading is None and first.score + second.score == PAIR_TOTAL
        if (usual and not usual[0].opposite) or not (self.heading is Kind.TRAIT or adds_up):
            return False
        stat = Stat(Kind.TRAIT, first.name, 0, second.name)
        claims = Claim(first.name, first.score), Claim(second.name, second.score)
        return self._add(stat, *claims, exact=first.exact)

    def _take_one(self, item: Item) -> bool:
        plain = "" if item.exact else names.letters(item.name)
        if plain in names.DERIVED:
            return True
        among_passions = self.heading is Kind.PASSION and plain == "glory" and _fits(item)
        if plain in names.FIGURES and not among_passions:
            return self._take_figure(names.FIGURES[plain], item)
        if not _fits(item):
            return False
        if directed := self._directed(item):
            return self._add(directed, Claim(directed.name, item.score), exact=item.exact)
        if item.signed:
            return False
        if usual := None if item.exact else names.known(item.name):
            return self._take_known(*usual, item)
        kind = self.heading or Kind.SKILL
        if kind in (Kind.TRAIT, Kind.DIRECTED) or (kind is Kind.ATTRIBUTE and not item.exact):
            return False
        if not (item.exact or among_passions or _could_be_a_stat(item)):
            return False
        stat = Stat(kind, item.name, 0, base=item.follows if kind.is_skill else "")
        return self._add(stat, Claim(item.name, item.score), exact=item.exact)

    def _take_known(self, stat: Stat, side: str, item: Item) -> bool:
        self.knows_any = True
        if stat.kind.is_skill and self.heading and self.heading.is_skill:
            stat = stat._replace(kind=self.heading)
        elif stat.kind is not self.heading:
            # The list has run on into another, with no new heading.
            self.heading = None
        if stat.kind.is_skill:
            stat = stat._replace(base=item.follows)
        return self._add(stat, Claim(side, item.score))

    def _take_figure(self, field: str, item: Item) -> bool:
        # In “Glory 1,200 (+150)”, the year's gain may be in the total already or not.
        is_plain = not item.signed and sum(map(item.source.shape.count, "NSP")) < 2
        if getattr(self.reading, field) is None and is_plain and item.score <= _MOST[field]:
            setattr(self.reading, field, item.score)
        return bool(getattr(self.reading, field) == item.score)

    def _directed(self, item: Item) -> Stat | None:
        headed = self.heading is Kind.DIRECTED
        if headed and item.follows:
            return Stat(Kind.DIRECTED, item.name, 0, base=item.follows)
        head, subject = names.split_subject(item.name)
        usual = names.known(head)
        if usual and usual[0].opposite:
            head = usual[1]
        elif not (headed and item.signed):
            return None
        if not subject or not (headed or item.signed):
            return None
        return Stat(Kind.DIRECTED, names.with_subject(head, subject), 0, base=head)

    def _add(self, stat: Stat, *claims: Claim, exact: bool = False) -> bool:
        if stat.kind is not Kind.DIRECTED and any(claim.score < 0 for claim in claims):
            return False
        found = self.reading.found
        self.knows_any |= exact or bool(names.known(stat.name))
        key = as_exact(stat.name) if exact else names.key(stat.name)
        place = self._places.setdefault(key, len(found))
        if place == len(found):
            if place == limits.STATS:
                raise Refusal(f"A sheet holds at most {limits.STATS} stats, and that has more.")
            found.append(Found(stat, ()))
        elif self.repeats_are_anothers:
            return False
        for side, score in claims:
            # As the stat was first spelt, so that Pious and Spiritual are one side.
            sides = found[place].stat.names
            as_first = sides[-1] if side == stat.opposite else sides[0]
            found[place] = found[place].with_claim(Claim(as_first, score))
        return True


def _fits(item: Item) -> bool:
    longest = 2 * limits.STAT_NAME + 3 if item.signed else limits.STAT_NAME
    short = 0 < len(item.name) <= longest and len(item.follows) <= limits.STAT_NAME
    return short and abs(item.score) <= limits.SCORE


def _could_be_a_stat(item: Item) -> bool:
    stem = item.name.partition("(")[0]
    words = [names.letters(word) for word in stem.split()]
    if item.in_prose or ":" in stem or len(words) > _LONGEST_UNKNOWN:
        return False
    # A trait with a subject and no sign might be the trait's score, or a directed trait.
    trait = (usual := names.known(words[0])) and usual[0].opposite
    return not (trait or names.letters(stem) in names.DERIVED or names.NOT_STATS & {*words})


def _is_derived(line: Line) -> bool:
    name = line[: len(line) - len(line.shape.lstrip("W"))]
    return line.has_figures and names.letters(name.written) in names.DERIVED
