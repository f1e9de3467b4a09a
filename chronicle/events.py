"""What the chronicle is made of, before it is set as a page or as Markdown."""

from collections.abc import Sequence
from typing import NamedTuple

from chronicle.reader import Link

Phrase = tuple[str | Link, ...]


class Event(NamedTuple):
    phrase: Phrase
    stories: tuple[str, ...] = ()
    secret: bool = False


class Chapter(NamedTuple):
    title: str | Link
    events: Sequence[Event]


def listed(parts: Sequence[str | Link]) -> Phrase:
    """As in "A, B and C"."""
    joints = ["", *[", "] * (len(parts) - 2), " and "]
    return tuple(each for pair in zip(joints, parts, strict=False) for each in pair)
