"""What an archive holds. Tests fail for any model or JSON column that this doesn't account for.

Every journaled model is archived without being named here, with its many-to-many tables.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from campaign import limits
from campaign.ids import CharacterId
from rolls.models import BeforeBlows
from rulebook.checks import Mark
from rulebook.creation.drafts import Draft
from rulebook.fights.combatants import Tactic
from rulebook.heraldry import Arms
from rulebook.presets import PRESETS
from rulebook.sheet import Kind
from rulebook.styles import STYLES
from rulebook.winter.household import Carried
from winter.keys import Choices, Key, Rulings
from winter.reports import FullReport

UNJOURNALED = {
    "campaign.seat": "campaign",
    "campaign.entry": "campaign",
    "campaign.change": "entry__campaign",
    "characters.notes": "character__campaign",
    "characters.picture": "campaign",
    "winter.winterdie": "character__campaign",
}
"""The other models that are archived, each with its way to the campaign."""

LEFT_OUT = {
    "auth": "Permissions belong to accounts.",
    "contenttypes": "Django makes these.",
    "sessions": "Each would sign someone in.",
    "review": "The index of the log is worked out again from the entries.",
    "stream": "Who has a page open is no part of a campaign.",
    "seneschal.signinlink": "Each would sign someone in.",
    "seneschal.attempt": "Attempts to sign in are no part of a campaign.",
    "campaign.campaign.deleted": "An imported campaign is there to be played.",
    "campaign.user": "Accounts and their passwords stay on their server.",
    "campaign.invitation": "Each would give someone a seat.",
    "campaign.seat.user": "An archive gives nobody's account a seat.",
    "campaign.seat.last_read": "It belongs to whoever sat there.",
    "campaign.entry.key": "A request to one server means nothing to another.",
    "characters.picture.webp": "Pictures are files beside the tables.",
}
"""Apps, models and columns, each with the reason."""

_Year = Annotated[int, Field(ge=1, le=limits.YEAR + 1)]

SHAPES: dict[str, Any] = {
    "campaign.campaign.preset": Literal[*PRESETS],
    "campaign.campaign.year": _Year,
    "campaign.adventure.year": _Year,
    "campaign.entry.year": _Year,
    "chronicle.addition.year": _Year,
    "campaign.campaign.options": dict[str, str | bool],
    "campaign.campaign.house_rules": dict[str, JsonValue],
    "campaign.seat.dice_style": Literal["", *STYLES],
    "campaign.entry.about": CharacterId | None,
    # An entry's data takes its shape from its kind, and a change's values from its model.
    "campaign.entry.data": dict[str, JsonValue],
    "campaign.change.before": dict[str, JsonValue] | None,
    "campaign.change.after": dict[str, JsonValue],
    "characters.character.arms": Arms | None,
    "characters.character.portrait": Annotated[str, Field(pattern="^([0-9a-f]{64})?$")],
    "characters.picture.digest": Annotated[str, Field(pattern="^[0-9a-f]{64}$")],
    "characters.stat.kind": Kind,
    "characters.check.mark": Mark,
    "characters.knightdraft.data": Draft,
    "winter.winterdie.key": Key,
    "winter.winterdie.faces": list[int],
    "winter.plan.choices": Choices,
    "winter.plan.rulings": Rulings,
    "winter.wintering.report": FullReport,
    "winter.wintering.carried": Carried,
    "rolls.fighter.against": list[int],
    "rolls.fighter.before_blows": BeforeBlows | None,
    "rolls.fighter.broken": list[str],
    "rolls.fighter.tactic": Tactic,
    "rolls.fighter.weights": dict[str, Annotated[int, Field(ge=0)]],
}
"""The type of each column that its Django field doesn't fully describe, with any ids marked."""
