"""Files of GURPS Character Sheet, of the versions that store their computed values."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from campaign import limits
from characters.importers import names
from characters.importers.items import Item
from characters.importers.reading import Reading
from characters.importers.scores import Scores
from characters.importers.tokens import Line
from rulebook.refusal import Refusal

RESAVE = "Open it in the current GCS and re-save it."
_VERSIONS = range(2, 6)
_ATTRIBUTES = ("st", "dx", "iq", "ht")
_ANY_JSON: TypeAdapter[Any] = TypeAdapter(Any)


class Computed(BaseModel):
    value: float | None = None
    level: float | None = None


class Attribute(BaseModel):
    attr_id: str
    calc: Computed | None = None


class Row(BaseModel):
    """A skill, an advantage, or a container of them."""

    name: str | None = None
    type: str | None = None
    specialization: str | None = None
    difficulty: str | None = None
    levels: float | str | None = None
    disabled: bool | None = None
    calc: Computed | None = None
    children: list["Row"] | None = None


class Profile(BaseModel):
    name: str | None = None
    age: str | int | None = None


class File(BaseModel):
    profile: Profile | None = None
    attributes: list[Attribute]
    skills: list[Row] | None = None
    traits: list[Row] | None = None
    advantages: list[Row] | None = None


def read_gcs(text: str) -> Reading:
    file = _parse(text)
    profile = file.profile or Profile()
    reading = Reading(name=" ".join((profile.name or "").split()))
    scores = Scores(reading)
    if profile.age:
        age = str(profile.age).strip()
        _take(scores, "Age", int(age) if age.isdecimal() and len(age) < 4 else None)
    for attribute in file.attributes:
        if (name := attribute.attr_id.casefold()) in _ATTRIBUTES:
            _take(scores, name.upper(), attribute.calc.value if attribute.calc else None)
    if not reading.found:
        raise Refusal(f"That GCS file holds no computed attributes. {RESAVE}")
    for skill in _leaves(file.skills):
        name = names.with_subject(skill.name or "", (skill.specialization or "").strip())
        base = (skill.difficulty or "").partition("/")[0].casefold()
        level = skill.calc.level if skill.calc else None
        _take(scores, name, level, base.upper() if base in _ATTRIBUTES else "")
    for trait in _leaves(file.traits or file.advantages):
        levels = str(trait.levels or "").removesuffix(".0")
        reading.notes.append(f"{trait.name} {levels}".strip())
    return reading


def _parse(text: str) -> File:
    try:
        # JSON can spell a NUL, which PostgreSQL refuses to store.
        data = _ANY_JSON.validate_json(text.replace(r"\u0000", r"\u0020"))
        _verify_version(data)
        if text.count("{") > limits.SHEET_JSON_OBJECTS:
            raise Refusal("That GCS file has too many rows for one character.")
        return File.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        if "recursion" in first["msg"].casefold():
            raise Refusal("That file is nested too deeply to be a character sheet.") from error
        where = ".".join(map(str, first["loc"]))
        cause = f"{where}: {first['msg']}" if where else first["msg"]
        raise Refusal(f"That can't be read as a GCS file ({cause}). {RESAVE}") from error


def _verify_version(data: Any) -> None:
    is_gcs = (
        isinstance(data, dict) and "version" in data and data.keys() & {"profile", "attributes"}
    )
    if not is_gcs or data.get("type", "character") != "character":
        raise Refusal("That is JSON, but not a character saved by GURPS Character Sheet.")
    if (version := str(data["version"])[:20].removesuffix(".0")) == "1":
        raise Refusal(f"GCS files of version 1 hold no computed scores. {RESAVE}")
    if version not in map(str, _VERSIONS):
        known = f"{_VERSIONS[0]} to {_VERSIONS[-1]}"
        raise Refusal(f"That GCS file is of version {version}, and only {known} can be read.")


def _leaves(rows: list[Row] | None) -> Iterator[Row]:
    for row in rows or ():
        if row.disabled:
            continue
        if row.children is not None or (row.type or "").endswith("container"):
            yield from _leaves(row.children)
        elif row.name:
            yield row


def _take(scores: Scores, name: str, score: float | None, follows: str = "") -> None:
    name = " ".join(name.split())
    source = Line.of(name[: limits.NOTE])
    if score is None or score < 0 or not float(score).is_integer():
        scores.leave(source)
    else:
        # A name that the game doesn't know is a skill all the same, since GCS says so.
        exact = name != "Age" and not names.known(name)
        scores.take([Item(name, int(score), source, exact=exact, follows=follows)])
