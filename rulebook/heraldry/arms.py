"""A coat of arms as a value, and in the heralds' words."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from rulebook.heraldry.charges import FIGURES
from rulebook.heraldry.field import DIVISIONS, ORDINARIES, STRIPED, TINCTURES
from rulebook.refusal import Refusal

CHARGES = (*ORDINARIES, *FIGURES)
COUNTERCHANGED = "counterchanged"
"""In place of a charge's tincture: each part of it takes that of the field's other part."""


@dataclass(frozen=True, slots=True)
class Arms:
    field: str
    division: str = ""
    second: str = ""
    """The tincture of a divided field's other part."""
    charge: str = ""
    """An ordinary or a figure."""
    tincture: str = ""
    """The charge's."""
    number: int = 1
    """Of the charge: 1, or 3 of a figure."""

    def __post_init__(self) -> None:
        _verify(self.field, TINCTURES, "a tincture for the field")
        self._verify_division()
        self._verify_charge()

    @classmethod
    def of(
        cls,
        field: str,
        division: str = "",
        second: str = "",
        charge: str = "",
        tincture: str = "",
        number: int = 1,
    ) -> Self:
        """Arms from a form, which sends a value even for a part that doesn't apply."""
        return cls(
            field,
            division,
            second if division else "",
            charge,
            tincture if charge else "",
            number if charge in FIGURES else 1,
        )

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        if "field" not in data or not data.keys() <= {each.name for each in fields(cls)}:
            raise Refusal("That isn't a coat of arms.")
        return cls(**data)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def blazon(self) -> str:
        words = _word(self.field)
        if self.division:
            stripes = " of six" if self.division in STRIPED else ""
            words = f"{self.division}{stripes} {words} and {_word(self.second)}"
        if self.charge:
            words += f", {self._charge_in_words()} {_word(self.tincture)}"
        return words[0].upper() + words[1:]

    @property
    def keeps_rule_of_tincture(self) -> bool:
        """No metal on metal, and no colour on colour. Arms that break it are still arms.

        The parts of a field lie side by side, so they may be alike, and a field that is
        part metal and part colour takes any charge.
        """
        ground = {TINCTURES[each].metal for each in (self.field, self.second) if each}
        if not self.charge or len(ground) == 2:
            return True
        return self.tincture != COUNTERCHANGED and TINCTURES[self.tincture].metal not in ground

    def _charge_in_words(self) -> str:
        if self.charge in ORDINARIES:
            return f"a {self.charge}"
        figure = FIGURES[self.charge]
        return figure.one if self.number == 1 else f"three {figure.several}"

    def _verify_division(self) -> None:
        if not self.division and not self.second:
            return
        _verify(self.division, DIVISIONS, "a division for a field of two tinctures")
        _verify(self.second, TINCTURES, "a second tincture for the divided field")
        if self.second == self.field:
            raise Refusal("A divided field needs two different tinctures.")

    def _verify_charge(self) -> None:
        if self.charge or self.tincture:
            _verify(self.charge, CHARGES, "a charge")
            _verify(self.tincture, (*TINCTURES, COUNTERCHANGED), "a tincture for the charge")
            if self.tincture == COUNTERCHANGED and not self.division:
                raise Refusal("Only a divided field can have its charge counterchanged.")
            if self.tincture in (self.field, self.second):
                raise Refusal(f"The {self.charge} wouldn't show on a field of its own tincture.")
        if type(self.number) is not int or self.number not in (
            (1, 3) if self.charge in FIGURES else (1,)
        ):
            raise Refusal("A shield bears one ordinary, or one or three of a figure.")


def _verify(name: object, known: Collection[str], what: str) -> None:
    if not isinstance(name, str) or name not in known:
        raise Refusal(f"Choose {what}" + (f": “{name}” isn't one." if name else "."))


def _word(tincture: str) -> str:
    # The capital tells gold from the conjunction.
    return "Or" if tincture == "or" else tincture
