from collections.abc import Mapping
from typing import Any

from campaign import limits
from campaign.edits import Edits, wanted
from campaign.journal import Act, operation
from characters.holdings import holdings_of
from characters.models import Character, Holding, Improvement, Manor
from characters.operations.awards import pay
from characters.operations.edits import change_in_words, log_edit
from characters.queries import in_hand
from rulebook.money import in_pounds
from rulebook.refusal import Refusal


@operation
def acquire(
    act: Act, character: Character, model: type[Holding], values: Mapping[str, Any]
) -> None:
    character = in_hand(act.seat, character.pk)
    if len(holdings_of(model, character)) >= limits.HOLDINGS:
        raise Refusal(f"One person holds at most {limits.HOLDINGS} {model._meta.verbose_name}s.")
    holding = model(character=character, **values)
    act.add(log_edit(act, character, f"gains {holding}"), holding)


@operation
def alter(act: Act, holding: Holding, edits: Edits) -> None:
    owner = _owner(act, holding)
    held = {field: getattr(holding, field) for field in edits}
    if changes := wanted(edits, held):
        words = ", ".join(
            change_in_words(field, held[field], new) for field, new in changes.items()
        )
        act.change(log_edit(act, owner, f"{holding} ({words})"), holding, **changes)


@operation
def part_with(act: Act, holding: Holding) -> None:
    owner = _owner(act, holding)
    act.change(log_edit(act, owner, f"no longer has {holding}"), holding, present=False)


@operation
def improve(act: Act, manor: Manor, name: str, income: int = 0, cost: int = 0) -> None:
    owner = _owner(act, manor)
    if manor.improvements.filter(present=True).count() >= limits.HOLDINGS:
        raise Refusal(f"A manor has at most {limits.HOLDINGS} improvements.")
    if cost < 0:
        raise Refusal("A cost can't be less than nothing.")
    price = f" for {in_pounds(cost)}" if cost else ""
    entry = log_edit(act, owner, f"builds {name} at {manor}{price}")
    act.add(entry, Improvement(manor=manor, name=name, income=income))
    pay(act, entry, owner, -cost, f"Building {name}", manor.pk)


@operation
def pull_down(act: Act, improvement: Improvement) -> None:
    improvement.refresh_from_db()
    owner = _owner(act, improvement.manor)
    if improvement.present:
        entry = log_edit(act, owner, f"loses {improvement.name} at {improvement.manor}")
        act.change(entry, improvement, present=False)


def _owner(act: Act, holding: Holding) -> Character:
    holding.refresh_from_db()
    if not holding.present:
        raise Refusal(f"{holding} is gone.")
    return in_hand(act.seat, holding.character_id)
