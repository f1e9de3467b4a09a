"""People whom a GM needs at short notice, with only the stats that they are likely to roll."""

from dataclasses import dataclass

from rulebook.gear import Kit
from rulebook.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Role:
    """What a template is in every preset."""

    title: str
    description: str
    tags: tuple[str, ...]
    kit: Kit
    glory: int
    motives: str
    """Traits and passions, written like a template's stats."""


@dataclass(frozen=True, slots=True)
class Foe:
    role: Role
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Template:
    """A role in one preset. Its stats are written as in a stat block: "Sword 14, Lance 12"."""

    role: Role
    attributes: str
    skills: str

    def cut_from(self, knight: Sheet) -> Foe:
        """Start from a knight's sheet, so that pairs and skills hang together in the same way.

        A stat that the campaign's knights go without is left out here too.
        """
        block = ", ".join((self.attributes, self.role.motives, self.skills))
        entries = (entry.rpartition(" ") for entry in block.split(", "))
        scores = {name: int(score) for name, _, score in entries if name in knight}
        kept = (stat for stat in knight.stats if not scores.keys().isdisjoint(stat.names))
        return Foe(self.role, Sheet(kept).with_scores(scores))
