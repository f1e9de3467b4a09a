from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign import limits
from campaign.fields import Form, LongSelect, Number
from rulebook.sheet import Sheet


class PlayForm(Form):
    """Anything that is logged under an adventure. The page's controls say which."""

    adventure = Number(1, limits.ID, required=False, label="Adventure", widget=forms.HiddenInput)


class StatField(forms.CharField):
    """A stat's name, typed in any case, with the page's list of them to pick from."""

    def __init__(self, names: Iterable[str], label: str, **kwargs: Any) -> None:
        widget = forms.TextInput({"list": "stat-names", "autocomplete": "off"})
        super().__init__(label=label, widget=widget, **kwargs)
        self.names = {name.casefold(): name for name in names}

    def clean(self, value: Any) -> str:
        if not (typed := super().clean(value).casefold()):
            return ""
        starting = [name for folded, name in self.names.items() if folded.startswith(typed)]
        if typed not in self.names and len(starting) != 1:
            raise ValidationError("Pick a stat from the list.")
        return self.names.get(typed, starting[0])


def stat_among(sheet: Sheet, names: Iterable[str], label: str) -> forms.ChoiceField:
    """Each with its score, which the open list would hide on the sheet."""
    choices = [(name, f"{name} {sheet.score(name)}") for name in names]
    return forms.ChoiceField(label=label, choices=choices, widget=LongSelect)
