from typing import Any

from django import forms

from campaign import limits
from campaign.fields import Form, Number, name_field
from campaign.models import Audience, Seat
from campaign.seen import SeenForm


class AdditionForm(SeenForm):
    title = name_field("Title", required=False)
    year = Number(1, limits.YEAR, label="Year")
    text = forms.CharField(
        label="What befell",
        max_length=limits.NOTES,
        help_text="Markdown: *italic*, **bold** and - lists. [[Sir Cadoc]] links to a person.",
        widget=forms.Textarea({"rows": 8}),
    )
    audience = forms.TypedChoiceField(
        label="Who may read it",
        choices=[(Audience.TABLE.value, "The whole table"), (Audience.GMS.value, "GMs only")],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, seat: Seat, held: dict[str, Any]) -> None:
        super().__init__(data, held)
        if not seat.is_gm:
            del self.fields["audience"]


class SearchForm(Form):
    q = forms.CharField(label="Search", max_length=limits.NAME, required=False)


class StruckForm(Form):
    struck = Number(1, limits.ID, required=False, label="Struck out")
