"""The base of every kind of journal entry."""

from typing import TYPE_CHECKING, Any, ClassVar

from django.db.models import Q
from pydantic import BaseModel, ConfigDict

if TYPE_CHECKING:
    from campaign.models import Entry

KINDS: dict[str, type["Fact"]] = {}


class Part(BaseModel):
    """A value inside a fact."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def __getitem__(self, name: str) -> Any:
        # A template tries this first, and failing at it is most of the cost of drawing a card.
        return getattr(self, name)


class Fact(Part):
    """What an entry says, holding every name and figure as it stood at the time.

    A subclass registers itself under its `kind`. Its fields are a stored format: add one with a
    default, and rename or remove one only with a data migration.
    """

    kind: ClassVar[str]
    template: ClassVar[str] = "campaign/entries/plain.html"
    offers_template: ClassVar[str] = ""
    """What the reader can do next, shown with the entry where they acted."""
    gm_template: ClassVar[str] = ""
    """A GM's buttons, shown with the entry wherever it is."""
    undoable: ClassVar[bool] = False
    revealable: ClassVar[bool] = False
    chronicled: ClassVar[bool] = False
    """While the entry stands, its headline is told in its year's chronicle."""
    reseats: ClassVar[bool] = False
    """The entry changes who may see what, so every open stream must be authorised again."""

    relies_on: tuple[int, ...] = ()
    """Numbers of the entries, besides its parent, that can't be undone while this one stands."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "kind" in vars(cls) and KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"Two kinds of entry are called {cls.kind!r}.")

    def headline(self) -> str:
        raise NotImplementedError

    def built_on_by(self, entry: "Entry") -> Q | None:
        """The later entries that can't stand without this one, though they don't name it."""
        return None
