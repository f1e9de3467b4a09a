"""The values that a column may hold, as types for pydantic."""

from functools import cache
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import AwareDatetime, Field, TypeAdapter

from campaign import limits
from campaign.ids import Renumber

# SQLite would store any 64-bit number in any of these, and a sum of such numbers overflows.
_LARGEST = {"SmallIntegerField": 2**15 - 1, "IntegerField": 2**31 - 1, "BigIntegerField": 10**13}


def shape_of(field: "models.Field[Any, Any]") -> Any:
    shape = _bare_shape(field)
    return shape | None if field.null else shape


def _bare_shape(field: "models.Field[Any, Any]") -> Any:
    if field.choices:
        return Literal[*dict(field.flatchoices)]
    match field:
        case models.ForeignKey() | models.BigAutoField():
            return int
        case models.BooleanField():
            return bool
        case models.DateTimeField():
            return AwareDatetime
        case models.CharField() | models.TextField():
            return Annotated[str, Field(max_length=field.max_length or limits.NOTES)]
        case models.IntegerField():
            kind = field.get_internal_type()
            most = _LARGEST[kind.removeprefix("Positive")]
            return Annotated[int, Field(ge=0 if kind.startswith("Positive") else -most, le=most)]
    raise TypeError(f"Give {field} a type in chronicle.archive.contents.SHAPES.")


@cache
def adapter_of(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


@cache
def holds_ids(shape: Any) -> bool:
    return "'id_of'" in repr(adapter_of(shape).json_schema())


def renumbered(shape: Any, value: Any, renumber: Renumber) -> Any:
    """A JSON value of this shape, with each of its marked ids changed."""
    adapter = adapter_of(shape)
    changed = adapter.validate_python(value, context=renumber)
    return adapter.dump_python(changed, mode="json", exclude_defaults=True)
