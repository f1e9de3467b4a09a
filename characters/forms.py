from collections.abc import Sequence
from typing import Any

from django import forms

from campaign import limits
from campaign.fields import Form, Number, name_field, note_field, set_choices
from campaign.models import Campaign, Seat
from campaign.queries import playing_seats
from characters.facts import Tally
from characters.models import Character
from rulebook.sheet import Kind, Sheet


class PeopleField(forms.TypedMultipleChoiceField):
    """Some of these characters, all ticked to begin with."""

    def __init__(self, people: Sequence[Character], **kwargs: Any) -> None:
        by_id = {str(person.pk): person for person in people}
        kwargs.setdefault("initial", list(by_id))
        super().__init__(
            choices=[(key, person.name) for key, person in by_id.items()],
            coerce=by_id.__getitem__,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Pick at least one."},
            **kwargs,
        )

    def clean(self, value: Any) -> list[Character]:
        return list(dict.fromkeys(super().clean(value)))


def seat_field(campaign: Campaign) -> forms.TypedChoiceField:
    seats = playing_seats(campaign).values_list("pk", "name")
    choices = [("", "Nobody yet"), *seats]
    return forms.TypedChoiceField(
        label="Player", choices=choices, coerce=int, empty_value=None, required=False
    )


def stat_name_field(label: str, **kwargs: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.STAT_NAME, **kwargs)


class CharacterForm(Form):
    name = name_field()
    age = Number(0, limits.AGE, required=False, label="Age")
    glory = Number(0, limits.GLORY, required=False, label="Glory")
    chips = Number(0, limits.CHIPS, required=False, label="Chips")

    field_order = ["name", "seat_id"]

    def __init__(self, data: Any, seat: Seat, *, is_knight: bool) -> None:
        super().__init__(data)
        if not (is_knight and seat.campaign.rules.options.chips):
            del self.fields["chips"]
        if is_knight and seat.is_gm:
            self.fields["seat_id"] = seat_field(seat.campaign)
            self.order_fields(self.field_order)


class NewStatForm(Form):
    name = stat_name_field("Name")
    opposite = stat_name_field("Its opposite")
    base = forms.ChoiceField(label="Follows", required=False)
    score = Number(0, limits.SCORE, label="Score")

    def __init__(self, data: Any, sheet: Sheet, kind: Kind) -> None:
        super().__init__(data)
        if kind is not Kind.TRAIT:
            del self.fields["opposite"]
        if kind is Kind.DIRECTED:
            traits = [(name, name) for name in sorted(sheet.names(Kind.TRAIT))]
            self.fields["base"] = forms.ChoiceField(label="Trait", choices=traits)
            self.fields["name"].label = "Toward"
            self.fields["score"] = Number(-limits.SCORE, limits.SCORE, label="Modifier")
            self.order_fields(["base"])
        elif kind.is_skill and any(stat.base for stat in sheet.of_kind(kind)):
            attributes = [(name, name) for name in sheet.names(Kind.ATTRIBUTE)]
            set_choices(self, "base", [*attributes, ("", "No attribute")])
        else:
            del self.fields["base"]


class RenameStatForm(Form):
    name = stat_name_field("Name")
    opposite = stat_name_field("Its opposite")

    def __init__(self, data: Any, name: str, opposite: str) -> None:
        super().__init__(data, initial={"name": name, "opposite": opposite})
        if not opposite:
            del self.fields["opposite"]


class AwardForm(Form):
    def __init__(self, data: Any, knights: Sequence[Character], tally: Tally) -> None:
        super().__init__(data)
        most, usual = (limits.CHIPS, 1) if tally == "chips" else (limits.GLORY, None)
        self.fields["amount"] = Number(-most, most, label=f"{tally.title()} each", initial=usual)
        self.fields["reason"] = note_field("What for")
        self.fields["knights"] = PeopleField(knights, label="To")


class CheckForm(Form):
    stat = forms.CharField(label="Stat")
    mark = Number(0, 3, label="Check")
    adventure = Number(1, limits.ID, required=False, label="Adventure")
