"""Marks the ids that are kept inside JSON, so that an archive can renumber them.

A fact's field that holds a row's id is typed `CharacterId`, or `Annotated[int, IdOf("app.model")]`.
Entries are named by their numbers, which never change and need no mark.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic_core import CoreSchema, core_schema

Renumber = Callable[[str, int], int]
"""Gives the new id of a row, from its model's label and its old id."""


@dataclass(frozen=True)
class IdOf:
    """Validating with a `Renumber` as the context changes the id. Otherwise this does nothing."""

    label: str

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._renumbered, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        return {**handler(schema), "id_of": self.label}

    def _renumbered(self, value: int, info: core_schema.ValidationInfo) -> int:
        return info.context(self.label, value) if info.context else value


CharacterId = Annotated[int, IdOf("characters.character")]
