"""Reading one step of the guided path."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaign import limits
from campaign.fields import Form, Number, name_field
from campaign.models import Seat
from characters.forms.fields import Suggesting, gender_field, seat_field
from characters.models import KnightDraft
from rulebook.creation.asked import Answer, Asked
from rulebook.creation.drafts import Page
from rulebook.creation.names import HOMELANDS
from rulebook.refusal import Refusal

_WHOLE = Number(-limits.GLORY, limits.GLORY, blank=0)


class NameForm(Form):
    name = name_field(required=False, help_text="With a title, if you like: Dame Elen.")
    gender = gender_field()
    homeland = name_field("Homeland", required=False, widget=Suggesting(HOMELANDS))

    def __init__(self, data: Any, seat: Seat, draft: KnightDraft) -> None:
        super().__init__(data, initial={**draft.data, "seat_id": draft.seat_id})
        if seat.is_gm and not draft.heir_id:
            self.fields["seat_id"] = seat_field(seat.campaign)


def answers_to(page: Page, posted: QueryDict) -> dict[str, Answer]:
    """Only for the questions that were on the page. One choice can bring another question in."""
    shown = posted.getlist("asked")
    return {asked.key: _answer(asked, posted) for asked in page.questions if asked.key in shown}


def _answer(asked: Asked, posted: QueryDict) -> Answer:
    if asked.kind == "pick":
        return posted.getlist(f"pick:{asked.key}")
    if asked.kind == "number":
        return _whole(asked.title, posted.get(f"number:{asked.key}"))
    return {row.name: _whole(row.name, posted.get(f"{asked.key}:{row.name}")) for row in asked.rows}


def _whole(label: str, typed: str | None) -> int:
    try:
        return int(_WHOLE.clean(typed))
    except ValidationError as error:
        raise Refusal(f"{label}: {error.messages[0]}") from error
