from collections.abc import Mapping
from operator import attrgetter

from django.utils.safestring import SafeString

from campaign.fragments import fragment
from rulebook.sheet import Kind, Sheet, Stat


def in_order(sheet: Sheet, kind: Kind) -> list[Stat]:
    """Attributes keep the rulebook's order, and the rest go by name."""
    stats = sheet.of_kind(kind)
    return stats if kind is Kind.ATTRIBUTE else sorted(stats, key=attrgetter("name"))


def scores_of(sheet: Sheet, *kinds: Kind) -> list[tuple[str, int]]:
    names = (name for kind in kinds for stat in in_order(sheet, kind) for name in stat.names)
    return [(name, sheet.score(name)) for name in names]


def printed_sections(sheet: Sheet, signs: Mapping[str, str]) -> list[SafeString]:
    def section(kind: Kind) -> SafeString:
        rows = tuple((name, score, signs.get(name, "")) for name, score in scores_of(sheet, kind))
        return fragment("characters/printed_section.html", kind=kind, rows=rows)

    return [section(kind) for kind in Kind if sheet.of_kind(kind)]
