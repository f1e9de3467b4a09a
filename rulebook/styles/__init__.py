"""The three ways of reading dice against a level."""

from rulebook.refusal import Refusal
from rulebook.styles.base import Style
from rulebook.styles.d20 import Classic, RollHigh
from rulebook.styles.three_d6 import ThreeD6

__all__ = ["STYLES", "Style", "style_named"]

STYLES: dict[str, type[Style]] = {style.name: style for style in (Classic, RollHigh, ThreeD6)}


def style_named(name: str, **options: bool) -> Style:
    if name not in STYLES:
        raise Refusal(f"The dice are one of {', '.join(STYLES)}, not {name!r}.")
    return STYLES[name](**options)
