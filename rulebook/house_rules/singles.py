"""The sorts of single value: how each is stored as JSON, checked, and put in words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from rulebook.dice import Dice
from rulebook.house_rules.figures import Figure
from rulebook.money import PENCE_PER_POUND, in_pounds, parse_money
from rulebook.refusal import Refusal
from rulebook.words import figure


@dataclass(frozen=True)
class Single(ABC):
    mark: Figure
    optional: bool = False

    def load(self, stored: object) -> Any:
        """The value that some JSON stands for. One that the mark doesn't allow is refused."""
        return None if self.optional and stored in (None, "") else self._load(stored)

    def dump(self, value: Any) -> Any:
        return None if value is None else self._dump(value)

    def words(self, value: Any, unlike: Any = None) -> str:
        """A larger sort leaves out what it shares with `unlike`. A single value is said whole."""
        return "none" if value in (None, "", (), {}) else self._words(value)

    @abstractmethod
    def _load(self, stored: object) -> Any: ...

    def _dump(self, value: Any) -> Any:
        return self._words(value)

    def _words(self, value: Any) -> str:
        return str(value)

    @property
    def _bounds(self) -> str:
        return f"from {figure(self.mark.least)} to {figure(self.mark.most)}"


class Whole(Single):
    def _load(self, stored: object) -> int:
        if type(stored) is not int or not self.mark.least <= stored <= self.mark.most:
            raise Refusal(f"Give a whole number {self._bounds}.")
        return stored

    def _dump(self, value: int) -> int:
        return value

    def _words(self, value: int) -> str:
        return figure(value)


class Switch(Single):
    def _load(self, stored: object) -> bool:
        if not isinstance(stored, bool):
            raise Refusal("Turn it on or off.")
        return stored

    def _dump(self, value: bool) -> bool:
        return value

    def _words(self, value: bool) -> str:
        return "on" if value else "off"


class Money(Single):
    def _load(self, stored: object) -> int:
        pence = parse_money(str(stored))
        least, most = self.mark.least * PENCE_PER_POUND, self.mark.most * PENCE_PER_POUND
        if not least <= pence <= most:
            raise Refusal(f"Give a sum from {in_pounds(least)} to {in_pounds(most)}.")
        return pence

    def _words(self, value: int) -> str:
        return in_pounds(value)


class Handful(Single):
    def _load(self, stored: object) -> Dice:
        dice = Dice.parse(str(stored))
        lowest, highest = dice.count + dice.bonus, dice.count * dice.sides + dice.bonus
        if lowest < self.mark.least or highest > self.mark.most:
            raise Refusal(
                f"Give dice whose totals stay {self._bounds}. "
                f"{dice} runs from {figure(lowest)} to {figure(highest)}."
            )
        return dice


class Text(Single):
    def _load(self, stored: object) -> str:
        text = " ".join(stored.split()) if isinstance(stored, str) else None
        if text is None or "\0" in text or not (text or self.mark.may_be_empty):
            raise Refusal("Give some words.")
        if len(text) > self.mark.most:
            raise Refusal(f"Use at most {figure(self.mark.most)} characters.")
        return text


@dataclass(frozen=True, kw_only=True)
class Choice(Single):
    options: tuple[str, ...]

    @property
    def worded(self) -> Mapping[str, str]:
        return {str(option): self._words(option) for option in self.options}

    def _load(self, stored: object) -> str:
        if stored not in self.options:
            raise Refusal(f"Choose one of these: {', '.join(self.worded.values())}.")
        return next(option for option in self.options if option == stored)

    def _dump(self, value: str) -> str:
        return str(value)

    def _words(self, value: str) -> str:
        return value.replace("_", " ")


def without_none(annotation: Any) -> Any:
    """The `X` of `X | None`. Any other type is given back."""
    others = [each for each in get_args(annotation) if each is not NoneType]
    is_optional = get_origin(annotation) in (Union, UnionType) and len(others) == 1
    return others[0] if is_optional else annotation


def single(annotation: Any, mark: Figure) -> Single | None:
    """The sort for a type, if that type is one number, word or the like."""
    held = without_none(annotation)
    optional = held is not annotation
    if get_origin(held) is Literal:
        return Choice(mark, optional, options=get_args(held))
    if isinstance(held, type) and issubclass(held, StrEnum):
        return Choice(mark, optional, options=tuple(held))
    sorts: dict[Any, type[Single]] = {
        int: Money if mark.money else Whole,
        bool: Switch,
        str: Text,
        Dice: Handful,
    }
    return sorts[held](mark, optional) if held in sorts else None
