"""Reading one step of the guided path."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaign.fields import Number, name_field
from campaign.models import Seat
from campaign.seen import SeenForm
from characters.forms.fields import Suggesting, gender_field, seat_field
from characters.models import KnightDraft
from rulebook.creation.asked import Answer, Asked
from rulebook.creation.drafts import Page
from rulebook.creation.names import HOMELANDS
from rulebook.creation.questions import MOST_RAISES

_RAISES = -MOST_RAISES, MOST_RAISES


class NameForm(SeenForm):
    name = name_field(required=False, help_text="With a title, if you like: Dame Elen.")
    gender = gender_field()
    homeland = name_field("Homeland", required=False, widget=Suggesting(HOMELANDS))

    def __init__(self, data: Any, seat: Seat, draft: KnightDraft) -> None:
        super().__init__(data, draft.identity)
        if seat.is_gm and not draft.heir_id:
            self.fields["seat_id"] = seat_field(seat.campaign)


def answers_to(page: Page, posted: QueryDict) -> tuple[dict[str, Answer], list[str]]:
    """The answers, and what is wrong with any number, which keeps the value that it had.

    Only for the questions that were on the page. One choice can bring another question in.
    """
    errors = []

    def whole(field: str, label: str, held: int, low: int, high: int) -> int:
        try:
            return int(Number(low, high, blank=0).clean(typed := posted.get(field)))
        except ValidationError as error:
            errors.append(f"{label}: “{typed}” wasn't saved. {error.messages[0]}")
            return held

    def answer(asked: Asked) -> Answer:
        if asked.kind == "pick":
            return posted.getlist(f"pick:{asked.key}")
        if asked.kind == "number":
            return whole(f"number:{asked.key}", asked.title, asked.number, *asked.bounds)
        return {
            row.name: whole(f"{asked.key}:{row.name}", row.name, row.raises, *_RAISES)
            for row in asked.rows
        }

    shown = posted.getlist("asked")
    return {each.key: answer(each) for each in page.questions if each.key in shown}, errors
