"""All four outcomes of every stat, drawn as bars."""

from collections.abc import Iterator
from functools import lru_cache, partial

from django.utils.safestring import SafeString

from campaign.fragments import fragment
from characters.layout import in_order
from rolls.levels import Roller
from rulebook.sheet import Kind
from rulebook.styles import Style

Band = tuple[str, str, str]
"""An outcome, where its part of the bar starts, and its chance in percent."""


def odds_rows(
    roller: Roller, style: Style, modifier: int
) -> Iterator[tuple[Kind, list[SafeString]]]:
    who = roller.character
    row = partial(fragment, "rolls/odds_row.html", campaign=who.campaign_id, character=who.pk)
    for kind in Kind:
        names = [name for stat in in_order(roller.sheet, kind) for name in stat.names]
        levels = {name: roller.level(name) + modifier for name in names}
        rows = [
            row(name=name, level=level, bands=_bands(style, level))
            for name, level in levels.items()
        ]
        if rows:
            yield kind, rows


@lru_cache(maxsize=1024)
def _bands(style: Style, level: int) -> tuple[Band, ...]:
    bands, start = [], 0.0
    for outcome, chance in style.odds(level).items():
        size = float(chance * 100)
        bands.append((outcome.value, f"{start:.1f}", f"{size:.1f}".removesuffix(".0")))
        start += size
    return tuple(bands)
