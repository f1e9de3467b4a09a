import re
from collections.abc import Sequence
from typing import Any, cast

from django import forms

from campaign import limits
from campaign.fields import Form, LongSelect, Number, modifier_field, note_field, set_choices
from characters.forms.fields import MoneyField
from characters.models import Character
from characters.queries import sheet_of
from rulebook.checks import Checks, Mark
from rulebook.sheet import Kind, Sheet
from rulebook.winter.account import Lever, Question

_EMPTY = "Leave it empty to take an override back."
_SIGNED = re.compile(r"(.+?)(?:\s*([/*✳✓])|\s+([xX]))?")
_MARKS = {"x": Mark.CROSS, "X": Mark.CROSS, "*": Mark.STAR, "✳": Mark.STAR}


class PickForm(Form):
    """A button has one value, so it holds both the question's key and the answer."""

    pick = forms.RegexField("=")


class WordsForm(Form):
    question = forms.CharField(widget=forms.HiddenInput)
    words = forms.CharField(required=False)

    def ask(self, question: Question, held: str) -> None:
        self.initial = {"question": question.key, "words": held}
        self.fields["words"] = forms.CharField(
            label=question.title, max_length=question.longest, required=False
        )


class RulingForm(Form):
    lever = forms.CharField(widget=forms.HiddenInput)
    value = Number(-limits.GLORY, limits.GLORY, label="Make it", required=False, help_text=_EMPTY)
    money = MoneyField("Make it", required=False, help_text=_EMPTY)
    reason = note_field("Why", required=True)

    @property
    def ruled(self) -> int | None:
        field = "money" if self.data.get("money", "").strip() else "value"
        return cast(int | None, self.cleaned_data[field])

    def offer(self, lever: Lever) -> None:
        """Ask for a number, a sum of money or words, whichever the result is."""
        del self.fields["value" if lever.money else "money"]
        if lever.words:
            # The result as it fell is the empty value, which takes an override back.
            choices = [
                ("" if nth == lever.value else nth, each) for nth, each in enumerate(lever.words)
            ]
            value = self.fields["value"]
            value.widget, value.help_text = forms.Select(choices=choices), ""


class SoloForm(Form):
    stat = forms.ChoiceField(label="Roll", widget=LongSelect)
    modifier = modifier_field()

    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data)
        names = sorted(name for name in sheet.names() if sheet[name].kind is not Kind.DIRECTED)
        set_choices(self, "stat", [(name, f"{name} {sheet.score(name)}") for name in names])


class MarkForm(Form):
    npc = forms.TypedChoiceField(label="NPC", coerce=int, widget=LongSelect)

    def __init__(self, data: Any, npcs: Sequence[tuple[int, str]]) -> None:
        super().__init__(data)
        set_choices(self, "npc", npcs)


class PaperField(forms.CharField):
    """Stats as they are read off a paper sheet: "Sword X, court, Valorous *"."""

    def __init__(self, knight: Character, checks: Checks) -> None:
        super().__init__(label=knight.name, required=False, max_length=limits.NOTE)
        self.knight, self.checks = knight, checks

    def clean(self, value: Any) -> dict[str, Mark]:
        marks: dict[str, Mark] = {}
        if not (text := super().clean(value)):
            return marks
        sheet = sheet_of(self.knight)
        names = [name for name in sheet.names() if self.checks.can_check(sheet[name].kind)]
        for part in re.split(r"[,;\n]", text):
            if match := _SIGNED.fullmatch(part.strip()):
                name, mark = _named(match[1], names), _MARKS.get(match[2] or match[3], Mark.SLASH)
                marks[name] = max(mark, marks.get(name, mark))
        return marks


class PaperForm(Form):
    def __init__(self, data: Any, knights: Sequence[Character], checks: Checks) -> None:
        super().__init__(data)
        self.knights = {f"knight_{knight.pk}": knight for knight in knights}
        self.fields |= {name: PaperField(each, checks) for name, each in self.knights.items()}

    def by_knight(self) -> dict[Character, dict[str, Mark]]:
        return {knight: self.cleaned_data[name] for name, knight in self.knights.items()}


def _named(typed: str, names: Sequence[str]) -> str:
    start = typed.casefold()
    found = [name for name in names if name.casefold() == start] or [
        name for name in names if name.casefold().startswith(start)
    ]
    if not found:
        raise forms.ValidationError(f"Nothing that can be checked is called “{typed}”.")
    if len(found) > 1:
        raise forms.ValidationError(f"“{typed}” could be {' or '.join(found)}.")
    return found[0]
