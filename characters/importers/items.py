"""Finding the names and scores in one line, whatever they turn out to mean."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import fuzz

from characters.importers import names
from characters.importers.tokens import Line, from_exact
from rulebook.sheet import PAIR_TOTAL

_NAME = r"V(?:/V)?|W(?:[:/-]?[WB]){0,12}"
_ITEM = re.compile(
    # After a comma, a number that leads words of its own isn't this name's score.
    rf"(?P<name>{_NAME})(?:[:-]{{0,3}}|[:-]?,{{1,2}}:?(?!.W))(?P<score>[NSP])"
    r"(?P<bonus>[SP])?(?P<remarks>B*)"
)
_OTHER_SIDE = re.compile(r"[,/]{1,3}(?P<score>[NP])")
_SLASHED = re.compile(r"/(?P<score>[NP])")
_NEXT_NAME = re.compile(r",?(?P<name>W)(?![:-]?[NP])")
_SCORE_FIRST = re.compile(rf",*(?P<score>N)[:-]?(?P<name>{_NAME})")
_ALIKE = 75


class Item(NamedTuple):
    name: str
    score: int
    source: Line
    exact: bool = False
    signed: bool = False
    follows: str = ""
    in_prose: bool = False
    """It stands among other words, so only a name that is known can be trusted."""
    paired: bool = False
    """A slash joins it to the item before."""


def items_in(line: Line) -> Iterator[Item | Line]:
    """Each name with its score, and between them the stretches that are neither."""
    if re.fullmatch(f"(?:{_SCORE_FIRST.pattern})++,*", line.shape):
        for each in _SCORE_FIRST.finditer(line.shape):
            name, score = line.part(each, "name").name, line.part(each, "score").number
            yield Item(name, score, line.part(each).trimmed(), in_prose=True)
        return
    at, in_comment, after_item = 0, False, False
    while at < len(line):
        if (mark := line.shape[at]) in ",:/-":
            in_comment = (in_comment or (mark == "-" and after_item)) and (
                line[at : at + 1].written not in "|\t"
            )
            at += 1
        elif scored := _scored_at(line, at):
            items, at = scored
            yield from (item._replace(in_prose=in_comment) for item in items)
            after_item = True
        else:
            rest = line.until(",", at)
            if rest.has_figures or not in_comment or names.known(rest.name):
                yield rest
            at, after_item = at + len(rest), False


def _scored_at(line: Line, at: int) -> tuple[list[Item], int] | None:
    """The items that start here, and where they end. “He has 3 sons” has none."""
    if not (match := _ITEM.match(line.shape, at)):
        return None
    items, end = _items_at(line, match)
    stands_apart = line.shape[end : end + 1] in ",/-" or _ITEM.match(line.shape, end)
    return (items, end) if stands_apart or names.is_scored(items[0].name) else None


def _items_at(line: Line, match: re.Match[str]) -> tuple[list[Item], int]:
    name, score, bonus = (line.part(match, group) for group in ("name", "score", "bonus"))
    end = match.end()
    if bonus and not _is_signed(bonus):
        bonus, end = bonus[:0], match.start("bonus")
    follows = re.search(r"\(follows («[^«»]*»|[^()]*)\)", line.part(match, "remarks").written)
    first = Item(
        name.name,
        score.number + (bonus.number if bonus else 0),
        line[match.start() : end],
        exact=name.shape == "V",
        signed=_is_signed(score),
        follows=from_exact(follows[1]) if follows else "",
        paired=line.shape[: match.start()].endswith("/"),
    )
    sides = [name[:1], name[2:]] if name.shape in ("W/W", "V/V") else [name]
    opposite = _opposite(sides[0].name)
    other = (_OTHER_SIDE if opposite else _SLASHED).match(line.shape, end)
    if not other:
        both = len(sides) == 2 and _alike(sides[1].name, opposite)
        return [first._replace(name=sides[0].name) if both else first], end

    end, other_score = other.end(), line.part(other, "score").number
    second = sides[-1].name if len(sides) == 2 else opposite or first.name
    if len(sides) == 1 and (after := _NEXT_NAME.match(line.shape, end)):
        written = line.part(after, "name").name
        if _alike(written, opposite) or (not opposite and first.score + other_score == PAIR_TOTAL):
            second, end = written, after.end()
    first = first._replace(
        name=sides[0].name, exact=sides[0].shape == "V", source=line[match.start() : end]
    )
    return [first, first._replace(name=second, score=other_score, paired=True)], end


def is_opposite(name: str, trait: str) -> bool:
    """Beside its own trait, even a misspelt name is plain."""
    return _alike(name, _opposite(trait))


def _opposite(name: str) -> str:
    stat, side = names.known(name) or (None, "")
    return next(each for each in stat.names if each != side) if stat and stat.opposite else ""


def _alike(name: str, usual: str) -> bool:
    return bool(usual) and fuzz.ratio(names.key(name), names.key(usual)) >= _ALIKE


def _is_signed(number: Line) -> bool:
    return bool(re.search("[+−-]", number.written))
