"""Money, which is always counted in pence."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rulebook.house_rules import Figure
from rulebook.refusal import Refusal
from rulebook.words import figure

PENCE_PER_POUND = 240
MANOR_YIELD = 6 * PENCE_PER_POUND
"""What an ordinary manor brings in a year, by the book."""

_SUM = re.compile(r"(-?) ?(?:£? ?(\d{1,6}(?:\.\d{1,4})?)(?: |$))?(?:(\d{1,8}) ?d\.?)?", re.ASCII)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


@dataclass(frozen=True)
class Land:
    manor_yield: Annotated[
        int, Figure("A manor's yield a year", money=True, hint="What a new manor starts with.")
    ] = MANOR_YIELD


def in_pounds(pence: int) -> str:
    """Such as "£6", "£2 120d" or "−30d"."""
    pounds, odd = divmod(abs(pence), PENCE_PER_POUND)
    parts = [f"£{figure(pounds)}"] if pounds or not odd else []
    if odd:
        parts.append(f"{odd}d")
    return ("−" if pence < 0 else "") + " ".join(parts)


def parse_money(text: str) -> int:
    """The pence in "£2 120d", "30d" or "2.5". A bare number is pounds."""
    plain = _THOUSANDS.sub("", " ".join(text.lower().replace("−", "-").split()))
    match = _SUM.fullmatch(plain)
    if not match or not (match[2] or match[3]):
        raise Refusal("Write money like £6, £2 120d or 30d.")
    pence = round(Fraction(match[2] or 0) * PENCE_PER_POUND) + int(match[3] or 0)
    return -pence if match[1] else pence
