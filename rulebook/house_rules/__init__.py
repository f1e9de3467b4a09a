"""Figures that a GM can change for one campaign.

Mark a field of a frozen dataclass with `Figure`. If marked fields lead to it from `Preset`, it
appears in the editor, and `rules.preset` holds the campaign's value. Nothing else is needed.

    @dataclass(frozen=True)
    class Event:
        text: Annotated[str, Figure("What happens")]
        glory: Annotated[int, Figure("Glory", least=-1000)] = 0

    @dataclass(frozen=True, kw_only=True)
    class Stable:
        played: Annotated[bool, Figure("Roll for horses")] = True
        old_at: Annotated[int, Figure("A horse is old at", 1, 40, hint="In years.")] = 7
        fodder: Annotated[int, Figure("Fodder", money=True)] = 120
        foals: Annotated[Dice, Figure("Foals", most=12)] = D6
        prices: Annotated[Mapping[str, int], Figure("Prices", money=True, extensible=True)]
        fate: Annotated[Table[Fate], Figure("Survival")] = Table.of(
            D20, (1, 2, Fate.DIES), (3, 20, Fate.LIVES)
        )
        events: Annotated[Table[Event], Figure("Events", may_be_empty=True)] = Table(D20)

    class Preset:
        stable: Annotated[Stable, Figure("The stable")]

A marked field holds one of these:

- an `int`, `bool`, `str`, `StrEnum`, `Literal` or `Dice`, where `X | None` lets it be blank;
- if it is marked `among`, a name (`str`), several (`tuple[str, ...]`) or several with a number each
  (`Mapping[str, int]`). It must come later in `Preset` than the list that its names are from;
- a dataclass with marked fields, where `None` means that the preset has no such rule;
- a `Mapping` from names to any of the above;
- a `Sequence` of dataclasses, each known by its `name` or else by its place;
- a `Table` of single values, or of dataclasses whose marked fields are single values. Its rows
  cover every total of its dice.

Campaigns store a change under the path of field names, such as `stable.old_at`, so renaming a
marked field takes a data migration. The dataclass of a row that a GM can add needs a default for
every unmarked field. A `__post_init__` may raise `Refusal` for figures that contradict each other.
Annotations are read at run time, so their names can't be imported under `TYPE_CHECKING`.
"""

from rulebook.house_rules.figures import Figure
from rulebook.house_rules.tables import Row, Table

__all__ = ["Figure", "Row", "Table"]
