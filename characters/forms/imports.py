from django import forms
from django.core.exceptions import ValidationError

from campaign import limits
from campaign.fields import Form
from characters.importers import read_sheets, text_of
from characters.importers.formats import editable
from rulebook.refusal import Refusal


class SourceForm(Form):
    """Gives `text`, which the preview carries along, and the `readings` made of it."""

    source = forms.CharField(
        label="Paste a sheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 12, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text="Text, CSV or GURPS Character Sheet (.gcs).",
    )

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["source"], self.cleaned_data["file"]
        if not (file or text.strip()):
            raise ValidationError("Paste a sheet, or choose a file.")
        try:
            text = text_of(file.read(limits.SHEET_BYTES + 1)) if file else text
            # A browser sends line ends back as it likes, and the preview must read the same twice.
            self.text = editable(text).replace("\r\n", "\n").replace("\r", "\n")
            self.readings = read_sheets(self.text)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal
