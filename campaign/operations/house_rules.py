"""Changing a campaign's figures. Each operation touches one key, so GMs can work side by side."""

import json
from collections.abc import Mapping
from typing import Any

from campaign.access import require_gm
from campaign.edits import Overtaken, Values, as_edited
from campaign.facts import HouseRuled
from campaign.journal import Act, operation
from campaign.models import Campaign
from rulebook.house_rules.amending import Clause, amend
from rulebook.house_rules.sorts import refusals_about
from rulebook.presets import PRESETS
from rulebook.refusal import Refusal

_WHOLE = ""


def parts_of(clause: Clause, value: Any) -> dict[str, Any]:
    """A figure as an editor sees it: a record's fields, a table's dice and rows, or one value."""
    if clause.removable and value is None:
        return dict.fromkeys(parts_of(clause, clause.by_the_book))
    stored = json.loads(json.dumps(clause.sort.dump(value)))
    return stored if isinstance(stored, dict) else {_WHOLE: stored}


@operation
def change_house_rule(act: Act, key: str, stored: Any, seen: Values | None = None) -> None:
    """`seen` is the parts that the GM was looking at."""
    clause = _clause(act.campaign, key)
    typed = parts_of(clause, clause.sort.load(stored))
    parts = as_edited(parts_of(clause, clause.value), typed, seen)
    parts = typed if clause.left_out else parts
    value = clause.sort.load(parts.get(_WHOLE, parts))
    if value == clause.value:
        return
    house_rules = _without(act.campaign, key)
    if clause.added or value != clause.by_the_book:
        house_rules[key] = clause.sort.dump(value)
    _adopt(act, house_rules, f"House rule: {clause.place} is now {_becoming(clause, value)}")


@operation
def reset_house_rule(act: Act, key: str, seen: Values | None = None) -> None:
    """Go back to the book's figure, or take away a row that the book doesn't have."""
    clause = _clause(act.campaign, key)
    if not clause.differs:
        return
    _verify_seen(clause, seen)
    now = "gone." if clause.added else f"back to {_becoming(clause, clause.by_the_book)}"
    with refusals_about("Another house rule stands in the way"):
        _adopt(act, _without(act.campaign, key), f"House rule dropped: {clause.place} is {now}")


@operation
def leave_out(act: Act, key: str, seen: Values | None = None) -> None:
    """Do without one of the book's own rows, such as a skill."""
    if not (clause := _clause(act.campaign, key)).removable:
        raise Refusal("That can't be left out.")
    if not clause.left_out:
        _verify_seen(clause, seen)
        _adopt(
            act, {**act.campaign.house_rules, key: None}, f"House rule: {clause.place} is left out."
        )


@operation
def add_house_rule(act: Act, key: str, name: str, stored: Any) -> None:
    """Add a row, such as a weapon, to the list with this key."""
    if not (listed := act.campaign.figures.lists.get(key)):
        raise Refusal("Nothing can be added there.")
    place, value = listed.place_for(name), listed.sort.load(stored)
    house_rules = {**act.campaign.house_rules, place.key: listed.sort.dump(value)}
    _adopt(act, house_rules, f"House rule: {place} is added, with {listed.sort.words(value)}.")


def _clause(campaign: Campaign, key: str) -> Clause:
    if key not in campaign.figures.clauses:
        raise Refusal("These rules have no such figure. Another GM may have taken it away.")
    return campaign.figures.clauses[key]


def _verify_seen(clause: Clause, seen: Values | None) -> None:
    if seen and seen != (held := parts_of(clause, clause.value)):
        raise Overtaken(held)


def _without(campaign: Campaign, key: str) -> dict[str, Any]:
    return {other: stored for other, stored in campaign.house_rules.items() if other != key}


def _becoming(clause: Clause, value: Any) -> str:
    words = clause.words
    return f"{words(value, unlike=clause.value)}. It was {words(clause.value, unlike=value)}."


def _adopt(act: Act, house_rules: Mapping[str, Any], text: str) -> None:
    require_gm(act.seat, "Only a GM can change the house rules.")
    # Refuses figures that are each allowed, but contradict one another.
    amend(PRESETS[act.campaign.preset], house_rules)
    act.change(act.log(HouseRuled(text=text)), act.campaign, house_rules=house_rules)
