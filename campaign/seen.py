"""The forms' half of `campaign.edits`."""

import contextlib
import json
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign.edits import Edits, Overtaken, Values
from campaign.fields import Form


class SeenField(forms.Field):
    """What a page showed when it was drawn, as JSON."""

    widget = forms.HiddenInput
    DAMAGED = "This page was damaged on its way. Reload it."

    def prepare_value(self, value: Any) -> str:
        return json.dumps(value) if isinstance(value, dict) else value or ""

    def to_python(self, value: Any) -> dict[str, Any]:
        # Django's JSONField lets out the errors for an endless number and for deep nesting.
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(seen := json.loads(value or "{}"), dict):
                return seen
        raise ValidationError(self.DAMAGED)


class SeenForm(Form):
    """Remembers what it first showed, so that two editors don't overwrite each other."""

    seen = SeenField(label="This page", required=False)

    def __init__(self, data: Any, held: Values) -> None:
        super().__init__(data, initial={**held, "seen": dict(held)})

    def clean_seen(self) -> dict[str, Any]:
        held, seen = self.initial["seen"], self.cleaned_data["seen"]
        lists = (name for name, value in held.items() if isinstance(value, list))
        if not all(isinstance(seen.get(name, []), list) for name in lists):
            raise ValidationError(SeenField.DAMAGED)
        return {**held, **seen}

    @property
    def shown(self) -> dict[str, Any]:
        return dict(self.cleaned_data["seen"])

    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "seen"}

    def edits(self) -> Edits:
        """Only the fields that were touched."""
        shown, typed = self.shown, self.values().items()
        return {
            name: (shown.get(name), new) for name, new in typed if _differs(shown.get(name), new)
        }

    def catch_up(self, overtaken: Overtaken) -> None:
        """Tell the editor what has changed. Having been told, they may save over it."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["seen"] = json.dumps({**self.shown, **overtaken.now})
        news = " ".join(self._tell(name, now) for name, now in overtaken.now.items())
        self.add_error(None, f"{overtaken} {news} Save again to put yours in its place.")

    def in_words(self, name: str, value: Any) -> str:
        field = self.fields[name]
        if isinstance(value, bool):
            return "on" if value else "off"
        labels = {str(key): label for key, label in getattr(field, "choices", ())}
        value = "" if value is None else field.prepare_value(value)
        return str(labels.get(str(value), value)) or "blank"

    def _tell(self, name: str, now: Any) -> str:
        field = self.fields[name]
        if isinstance(field.widget, forms.Textarea):
            self.add_error(name, f"It now reads:\n{now}" if now else "It is now blank.")
            return "The other text is under yours, to copy from."
        return f"{field.label} is now “{self.in_words(name, now)}”."


def _differs(shown: Any, typed: Any) -> bool:
    if isinstance(shown, str) and isinstance(typed, str):
        # A browser rewrites the ends of lines, and a field trims its text. Neither is an edit.
        return shown.strip().splitlines() != typed.splitlines()
    return bool(shown != typed)
