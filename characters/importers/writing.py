"""A sheet as text, for people to read and for `read_text` to read back the same."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from characters.importers import names
from characters.importers.reading import Claim, Found, Reading
from characters.importers.text import read_lines
from characters.importers.tokens import as_exact
from rulebook.sheet import Kind, Sheet
from rulebook.words import figure

_LABELS = {"rank": "Class"}
_ANY_STAT = "STR 1"


def found_on(sheet: Sheet) -> list[Found]:
    def claim(*sides: str) -> Claim:
        # Past 20, only the higher side says what the pair is.
        return max((Claim(side, sheet.score(side)) for side in sides), key=lambda each: each.score)

    return [Found(stat._replace(value=0, id=0), (claim(*stat.names),)) for stat in sheet.stats]


def as_text(reading: Reading) -> str:
    figures = {"Glory": reading.glory, "Age": reading.age}
    opening = [
        *([_name_line(reading.name)] if reading.name else []),
        *(f"{label}: {figure(number)}" for label, number in figures.items() if number is not None),
        *(_labelled(field, words) for field, words in reading.details.items()),
    ]
    closing = [
        *(_labelled("notes", note) for note in reading.notes),
        *reading.unread,
        *([f"Whole sheet: {reading.whole_in}"] if reading.whole_in else []),
    ]
    alike = Counter(names.key(each.stat.name) for each in reading.found)
    sections = [
        [f"{kind.heading}:", *lines]
        for kind in Kind
        if (
            lines := [
                _stat_line(each._replace(claims=(claim,)), alike[names.key(each.stat.name)] > 1)
                for each in reading.found
                if each.stat.kind is kind
                for claim in each.claims
            ]
        )
    ]
    return "\n\n".join("\n".join(lines) for lines in (opening, *sections, closing) if lines) + "\n"


def _name_line(name: str) -> str:
    back = read_lines([name, _ANY_STAT])
    return name if name.isprintable() and back and back.name == name else _labelled("name", name)


def _labelled(field: str, words: str) -> str:
    label = _LABELS.get(field, field.capitalize())
    back = read_lines([plain := f"{label}: {words}", _ANY_STAT]) or Reading()
    same = words in (back.name, *back.details.values(), *back.notes) and not back.unread
    return plain if same and words.isprintable() else f"{label}: {as_exact(words)}"


@lru_cache(maxsize=2048)
def _stat_line(found: Found, has_namesake: bool) -> str:
    """Plain if that reads back the same. A stat called “Hawking” or “Bow 2” would not."""
    plain = _spelt(found, str)
    # The second line shows whether the first has ended the list that it stands in.
    lines = [f"{found.stat.kind.heading}:", plain, _spelt(_witness(found), as_exact)]
    back = (read_lines(lines) or Reading()).found
    same = plain.isprintable() and [(each.stat, each.scores()) for each in back] == [
        (each.stat, each.scores()) for each in (found, _witness(found))
    ]
    return plain if same and not has_namesake else _spelt(found, as_exact)


def _witness(found: Found) -> Found:
    stat = found.stat._replace(name="Next", opposite="Other" if found.stat.opposite else "")
    return Found(stat, (Claim(stat.name, 1),))


def _spelt(found: Found, spell: Callable[[str], str]) -> str:
    stat = found.stat
    sign = "+" if stat.kind is Kind.DIRECTED else ""
    line = " / ".join(f"{spell(name)} {score:{sign}}" for name, score in found.scores().items())
    implied = spell is str and stat.name.startswith(f"{stat.base} (") and sign
    return f"{line} (follows {spell(stat.base)})" if stat.base and not implied else line
