from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign import limits
from campaign.fields import LongSelect
from campaign.seen import SeenForm
from characters.pictures import portrait_from
from rulebook.heraldry import CHARGES, COUNTERCHANGED, DIVISIONS, TINCTURES, Arms
from rulebook.refusal import Refusal

_TINCTURES = [(name, f"{name.title()} ({each.plain})") for name, each in TINCTURES.items()]


def _choice(label: str, choices: list[tuple[str, str]], *, required: bool = False) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, required=required, widget=LongSelect)


def _named(names: Any, blank: str) -> list[tuple[str, str]]:
    return [("", blank), *((name, name.capitalize()) for name in names)]


class ArmsForm(SeenForm):
    field = _choice("Field", _TINCTURES, required=True)
    division = _choice("Division", _named(DIVISIONS, "Plain"))
    second = _choice("Second tincture", _TINCTURES)
    charge = _choice("Charge", _named(CHARGES, "None"))
    tincture = _choice("Its tincture", [*_TINCTURES, (COUNTERCHANGED, "Counterchanged")])
    number = _choice("How many", [("1", "One"), ("3", "Three")])

    def __init__(self, data: Any, borne: Arms | None = None) -> None:
        super().__init__(data, borne.to_json() if borne else {})

    def clean(self) -> None:
        if not self.errors:
            try:
                chosen = self.values()
                self.arms = Arms.of(number=int(chosen.pop("number") or 1), **chosen)
            except Refusal as refusal:
                raise ValidationError(str(refusal)) from refusal


class PortraitForm(SeenForm):
    picture = forms.FileField(
        label="Picture",
        help_text=f"JPEG, PNG, WebP or GIF, up to {limits.PICTURE_BYTES // 1_000_000} MB.",
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
    )

    def __init__(self, data: Any, files: Any, hanging: str) -> None:
        super().__init__(data, {"picture": hanging})
        self.files = files
        # A file field would take this for an upload that it already holds.
        del self.initial["picture"]

    def in_words(self, name: str, value: Any) -> str:
        return "another one" if value else "taken down"

    def clean_picture(self) -> bytes:
        upload = self.cleaned_data["picture"]
        if upload.size > limits.PICTURE_BYTES:
            raise ValidationError(f"That is over {limits.PICTURE_BYTES // 1_000_000} MB.")
        try:
            return portrait_from(upload)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal


class NotesForm(SeenForm):
    text = forms.CharField(
        label="Notes",
        max_length=limits.NOTES,
        required=False,
        help_text="Markdown: *italic*, **bold**, - lists and [links](https://example.org).",
        widget=forms.Textarea({"rows": 12}),
    )
