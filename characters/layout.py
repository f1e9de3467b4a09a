from operator import attrgetter

from rulebook.sheet import Kind, Sheet, Stat


def in_order(sheet: Sheet, kind: Kind) -> list[Stat]:
    """Attributes keep the rulebook's order, and the rest go by name."""
    stats = sheet.of_kind(kind)
    return stats if kind is Kind.ATTRIBUTE else sorted(stats, key=attrgetter("name"))
