"""Finds the ids inside the keys of dice and choices, so that an archive can renumber them."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationInfo

TAG = re.compile(r"(character|horse|manor|stat)#([0-9]+)")
"""What `rulebook.winter.household.tag` writes."""


def _renumbered(key: str, info: ValidationInfo) -> str:
    if not (renumber := info.context):
        return key
    return TAG.sub(lambda tag: f"{tag[1]}#{renumber(f'characters.{tag[1]}', int(tag[2]))}", key)


@dataclass(frozen=True)
class _HoldsIds:
    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return {**handler(schema), "id_of": "characters"}


Key = Annotated[str, Field(max_length=1000), AfterValidator(_renumbered), _HoldsIds()]
Choices = dict[Key, Key]
Rulings = Annotated[dict[Key, tuple[int, str]], _HoldsIds()]
