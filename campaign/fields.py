"""Form fields that every app shares, each with its limit."""

import secrets
from html import escape
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign import limits


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Two forms can be open on one page, and a label must point at its own form's field.
        kwargs["auto_id"] = f"{secrets.token_hex(3)}-%s"
        super().__init__(*args, **kwargs)


class LongSelect(forms.Select):
    """Django renders two templates for each option, and a campaign can have 500 people."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices: Any = self.choices
        options = "".join(
            f'<option value="{escape(str(key))}"{" selected" * (str(key) == str(value))}>'
            f"{escape(label)}</option>"
            for key, label in choices
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, mark_safe(options))


class Number(forms.IntegerField):
    """A whole number. Where it is optional and has a `blank` value, leaving it out means that."""

    def __init__(self, low: int, high: int, *, blank: int | None = None, **kwargs: Any) -> None:
        kwargs.setdefault("required", blank is None)
        super().__init__(min_value=low, max_value=high, **kwargs)
        self.blank = blank

    def to_python(self, value: Any) -> int | None:
        # Pages set numbers with a true minus sign, and people paste what they see.
        number = super().to_python(value.replace("−", "-") if isinstance(value, str) else value)
        return self.blank if number is None else number


def name_field(label: str = "Name", **kwargs: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NAME, **kwargs)


def note_field(label: str, *, required: bool = False, **kwargs: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NOTE, required=required, **kwargs)


def modifier_field(label: str = "Modifier") -> Number:
    return Number(-limits.MODIFIER, limits.MODIFIER, blank=0, label=label)


def switch(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


def set_choices(form: forms.BaseForm, name: str, choices: Any) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices
