"""How two people edit one thing without overwriting each other.

A form sends back what it showed along with what was typed. Holding the lock, the operation takes
only what its editor changed, and refuses if someone else has changed the same field since.
"""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from rulebook.refusal import Refusal

T = TypeVar("T")
Values = Mapping[str, Any]
Edits = Mapping[str, tuple[Any, Any]]
"""By name: the value that the editor saw, and the value that they want."""


class Overtaken(Refusal):
    def __init__(self, now: Values) -> None:
        """`now` is what each contested field has become, and None if it is gone."""
        super().__init__("That was changed while you were editing, so nothing is saved yet.")
        self.now = now


def wanted(edits: Edits | None, held: Values, prefix: str = "") -> dict[str, Any]:
    """What is to change. `prefix` turns these names into those of the form's inputs."""
    changes, contested = {}, {}
    for name, (seen, new) in (edits or {}).items():
        if new == seen or (name in held and new == held[name]):
            continue
        if name not in held or held[name] != seen:
            contested[prefix + name] = held.get(name)
        changes[name] = new
    if contested:
        raise Overtaken(contested)
    return changes


def as_edited(held: Values, typed: Values, seen: Values | None) -> dict[str, Any]:
    """Every value as it is to be. With nothing `seen`, the editor is taken to be up to date."""
    shown = {**held, **(seen or {})}
    return {**held, **wanted({name: (shown.get(name), new) for name, new in typed.items()}, held)}


def as_ticked(held: Collection[T], ticked: Collection[T], seen: Collection[T] | None) -> list[T]:
    """A list of boxes. A box can only be changed one way, so two editors never disagree."""
    shown = held if seen is None else seen
    kept = [each for each in held if each in ticked or each not in shown]
    return kept + [each for each in ticked if each not in shown and each not in held]
