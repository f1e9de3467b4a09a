from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.choices import BaseChoiceIterator
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign import limits
from campaign.fields import LongSelect, Number
from campaign.models import Campaign
from campaign.queries import playing_seats
from characters.models import Character
from rulebook.dice import Dice
from rulebook.money import PENCE_PER_POUND, in_pounds, parse_money
from rulebook.refusal import Refusal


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


class _Names(BaseChoiceIterator):
    def __init__(self, people: QuerySet[Character], blank: str) -> None:
        self.people, self.blank = people, blank

    def __iter__(self) -> Iterator[Any]:
        names = self.people.values_list("pk", "name")
        return iter([("", self.blank), *names] if self.blank else names)


class _PersonSelect(LongSelect):
    def use_required_attribute(self, initial: Any) -> bool:
        # One that is required has no blank, and Django would run the whole query to see that.
        return False


class PersonField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """Lists five hundred names without making their models, and only if it is drawn."""

    widget = _PersonSelect

    def iterator(self, field: Any) -> _Names:  # type: ignore[override]
        return _Names(self.queryset, self.empty_label or "")  # type: ignore[arg-type]


def person_field(people: QuerySet[Character], label: str, blank: str = "") -> forms.Field:
    return PersonField(people, label=label, empty_label=blank or None, required=not blank)


def gender_field() -> forms.ChoiceField:
    choices = [
        ("", "Unsaid"),
        ("man", "Man or boy"),
        ("woman", "Woman or girl"),
        ("other", "Other"),
    ]
    return forms.ChoiceField(label="Gender", choices=choices, required=False, widget=LongSelect)


def year_field(label: str, **kwargs: Any) -> Number:
    return Number(-limits.AGE, limits.YEAR + 1, label=label, **kwargs)


class Suggesting(forms.TextInput):
    """Offers the usual names, and takes any other."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__({"autocomplete": "off"})
        self.names = list(names)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        listed = f"{attrs['id']}-list"
        options = format_html_join("", '<option value="{}"></option>', zip(self.names))
        field = super().render(name, value, attrs | {"list": listed}, renderer)
        return format_html('{}<datalist id="{}">{}</datalist>', field, listed, options)


class MoneyField(forms.CharField):
    """Gives pence."""

    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=30, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return in_pounds(value) if isinstance(value, int) else value

    def clean(self, value: Any) -> int:
        try:
            pence = parse_money(super().clean(value) or "0")
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal
        if abs(pence) > limits.POUNDS * PENCE_PER_POUND:
            raise ValidationError(f"The most is £{limits.POUNDS:,}.")
        return pence


class DiceField(forms.CharField):
    """Gives the dice as the rulebook writes them, or nothing."""

    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=20, required=False, **kwargs)

    def clean(self, value: Any) -> str:
        try:
            return str(Dice.parse(typed)) if (typed := super().clean(value)) else ""
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal
