"""Changing a campaign's figures. Each operation touches one key, so GMs can work side by side."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from campaign.access import require_gm
from campaign.facts import HouseRuled
from campaign.journal import Act, operation
from campaign.models import Campaign
from rulebook.house_rules.amending import Clause, amend
from rulebook.presets import PRESETS
from rulebook.refusal import Refusal


class Overtaken(Refusal):
    """Someone else changed the figure after the editor was opened on it."""

    def __init__(self, clause: Clause) -> None:
        now = clause.sort.words(clause.value)
        super().__init__(f"While you were editing, this became {now}. Send again to replace it.")
        self.version = version_of(clause)


def version_of(clause: Clause) -> str:
    stored = json.dumps(clause.sort.dump(clause.value))
    return hashlib.blake2b(stored.encode(), digest_size=8).hexdigest()


@operation
def change_house_rule(act: Act, key: str, stored: Any, seen: str | None = None) -> None:
    """`seen` is the version that the GM was looking at."""
    clause = _clause(act.campaign, key)
    value = clause.sort.load(stored)
    if value == clause.value:
        return
    _refuse_if_overtaken(clause, seen)
    house_rules = _without(act.campaign, key)
    if clause.added or value != clause.by_the_book:
        house_rules[key] = clause.sort.dump(value)
    _adopt(act, house_rules, f"House rule: {clause.place} is now {_becoming(clause, value)}")


@operation
def reset_house_rule(act: Act, key: str, seen: str | None = None) -> None:
    """Go back to the book's figure, or take away a row that the book doesn't have."""
    clause = _clause(act.campaign, key)
    if not clause.differs:
        return
    _refuse_if_overtaken(clause, seen)
    now = "gone." if clause.added else f"back to {_becoming(clause, clause.by_the_book)}"
    _adopt(act, _without(act.campaign, key), f"House rule dropped: {clause.place} is {now}")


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


def _refuse_if_overtaken(clause: Clause, seen: str | None) -> None:
    if seen not in (None, version_of(clause)):
        raise Overtaken(clause)


def _without(campaign: Campaign, key: str) -> dict[str, Any]:
    return {other: stored for other, stored in campaign.house_rules.items() if other != key}


def _becoming(clause: Clause, value: Any) -> str:
    words = clause.sort.words
    return f"{words(value, unlike=clause.value)}. It was {words(clause.value, unlike=value)}."


def _adopt(act: Act, house_rules: Mapping[str, Any], text: str) -> None:
    require_gm(act.seat, "Only a GM can change the house rules.")
    # Refuses figures that are each allowed, but contradict one another.
    amend(PRESETS[act.campaign.preset], house_rules)
    act.change(act.log(HouseRuled(text=text)), act.campaign, house_rules=house_rules)
