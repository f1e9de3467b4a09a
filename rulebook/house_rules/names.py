"""Lists of names, such as a faith's virtues. They are typed and stored as one line of text."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, ClassVar, get_origin

from rulebook.house_rules.figures import Figure
from rulebook.house_rules.singles import Choice, Single, without_none
from rulebook.refusal import Refusal

NamesOf = Callable[[str], tuple[str, ...]]
"""From a noun such as "trait" to every name of that kind."""

MOST_LISTED = 50
_LONGEST_QUOTED = 60
_BETWEEN = re.compile(r"(?:[\s,;/&+·.]|and\b)*", re.IGNORECASE)
_RUNS_ON = re.compile(r" +(?!and\b)[^\W\d]", re.IGNORECASE)
_UP_TO_A_BREAK = re.compile(r"[^,;/&+·\n]+")


@dataclass(frozen=True, kw_only=True)
class Listing(Single):
    known: tuple[str, ...]
    after_a_name: ClassVar[str] = ""

    def _read(self, stored: object) -> list[tuple[str, re.Match[str]]]:
        """Each name as the rules spell it, and what was typed for it."""
        if not isinstance(stored, str):
            raise Refusal("Give the names, with commas between them.")
        found: list[tuple[str, re.Match[str]]] = []
        for name, typed in self._scan(stored):
            if len(found) == MOST_LISTED:
                raise Refusal(f"List at most {MOST_LISTED}.")
            if not self.mark.repeats and name in dict(found):
                raise Refusal(f"{name} is listed twice.")
            found.append((name, typed))
        if not (found or self.mark.may_be_empty):
            raise Refusal(f"Name at least one {self.mark.among}.")
        return found

    def _scan(self, text: str) -> Iterator[tuple[str, re.Match[str]]]:
        while text := _BETWEEN.sub("", text, count=1):
            name, typed = self._first_in(text)
            # Or a Battle Axe that the campaign doesn't have would be read as Battle and Axe.
            if typed.end() == typed.end("name") and _RUNS_ON.match(text, typed.end()):
                unknown = self._unknown(_UP_TO_A_BREAK.findall(text)[0])
                raise Refusal(f"{unknown} Put commas between names.")
            yield name, typed
            text = text[typed.end() :]

    def _first_in(self, text: str) -> tuple[str, re.Match[str]]:
        fits = [(name, typed) for name in self.known if (typed := self._pattern(name).match(text))]
        if not fits:
            raise self._unknown(_UP_TO_A_BREAK.findall(text)[0])
        # Play Instrument comes before Play, and a GM's own Folklore before Folk Lore.
        return max(fits, key=lambda fit: (fit[1].end("name"), text.startswith(fit[0])))

    def _pattern(self, name: str) -> re.Pattern[str]:
        spelling = "[ -]*".join(map(re.escape, re.split("[ -]+", name)))
        return re.compile(rf"(?P<name>{spelling})(?![^\W\d]){self.after_a_name}", re.IGNORECASE)

    def _unknown(self, typed: str) -> Refusal:
        typed = re.sub(r"(?<=\D) +\d+$", "", typed.strip()[:_LONGEST_QUOTED])
        usual = {name.casefold(): name for name in self.known}
        near = get_close_matches(typed.casefold(), usual, n=1, cutoff=0.7)
        guess = f" Did you mean {usual[near[0]]}?" if near else ""
        return Refusal(f"There is no {self.mark.among} called “{typed}”.{guess}")


class Names(Listing):
    def _load(self, stored: object) -> tuple[str, ...]:
        return tuple(name for name, _ in self._read(stored))

    def _words(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


class Scored(Listing):
    """Names that each have a number, as in a stat block."""

    after_a_name = r"(?:[ :=+]*(?P<score>[0-9]{1,9}))?"

    def _load(self, stored: object) -> dict[str, int]:
        scores = {}
        for name, typed in self._read(stored):
            if not (typed["score"] and self.mark.least <= int(typed["score"]) <= self.mark.most):
                raise Refusal(f"Follow {name} with a number {self._bounds}.")
            scores[name] = int(typed["score"])
        return scores

    def _words(self, value: Mapping[str, int]) -> str:
        return ", ".join(f"{name} {score}" for name, score in value.items())


def named(annotation: Any, mark: Figure, names_of: NamesOf) -> Single:
    """The sort for a field that is marked `among`: one name, several, or several with numbers."""
    known = names_of(mark.among)
    if (held := without_none(annotation)) is str:
        return Choice(mark, held is not annotation, options=known)
    return (Names if get_origin(held) is tuple else Scored)(mark, known=known)
