"""Forms for any figure, built from its sort. What they give back is the JSON to be stored."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms

from campaign.fields import Form, Number, name_field, switch
from rulebook.house_rules.names import Listing, Scored
from rulebook.house_rules.singles import Choice, Single, Switch, Text, Whole
from rulebook.house_rules.sorts import HIGH, LOW, MOST_ROWS, TABLE_DICE, Record, Sort, Tabled
from rulebook.refusal import Refusal

VALUE = "value"


def _field_for(sort: Single) -> forms.Field:
    mark, required = sort.mark, not sort.optional
    common: dict[str, Any] = {"label": mark.title, "required": required}
    match sort:
        case Switch():
            return switch(mark.title)
        case Whole():
            return Number(mark.least, mark.most, **common)
        case Choice():
            blank = [] if required else [("", "none")]
            return forms.ChoiceField(choices=[*blank, *sort.worded.items()], **common)
        case Text() if mark.may_be_empty:
            common["required"] = False
        case Listing():
            common |= {"required": not mark.may_be_empty, "help_text": _choices_of(sort)}
            common["widget"] = forms.Textarea({"rows": 2, "spellcheck": "false"})
    return forms.CharField(validators=[lambda text: _validate(sort, text)], **common)


def _choices_of(sort: Listing) -> str:
    if isinstance(sort, Scored):
        return f"Each {sort.mark.among} with its number, as in “Courtesy 10, Sword 3”."
    return f"Any of these, with commas between: {', '.join(sorted(sort.known))}."


def _validate(sort: Single, text: str) -> None:
    try:
        sort.load(text)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


class ValueForm(Form):
    """A single value, or a record of several."""

    def __init__(self, data: Any, sort: Single | Record, stored: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.sort = sort
        if isinstance(sort, Record):
            for name, part in sort.parts.items():
                self.fields[f"its_{name}"] = _field_for(part)
                self.fields[f"its_{name}"].help_text += part.mark.hint
                self.initial[f"its_{name}"] = (stored or sort.blank)[name]
        else:
            self.fields[VALUE], self.initial[VALUE] = _field_for(sort), stored

    @property
    def stored(self) -> Any:
        if isinstance(self.sort, Record):
            return {name: self.cleaned_data[f"its_{name}"] for name in self.sort.parts}
        return self.cleaned_data[VALUE]


class AdditionForm(ValueForm):
    name = name_field()


class RowForm(ValueForm):
    low = _field_for(LOW)
    high = _field_for(HIGH)

    def __init__(self, data: Any, sort: Single | Record, row: Any, number: int) -> None:
        low, high, stored = row
        super().__init__(data, sort, stored, prefix=str(number), initial={"low": low, "high": high})
        if VALUE in self.fields:
            self.fields[VALUE].label = "Result"


class TableForm(Form):
    """A table's dice, with a form for each row.

    Adding or removing a row sends the form and draws it again, so it needs no JavaScript.
    """

    dice = _field_for(TABLE_DICE)

    def __init__(self, data: Any, sort: Tabled, stored: Mapping[str, Any]) -> None:
        self.sort = sort
        reshaping = data is not None and ("add_row" in data or "remove_row" in data)
        super().__init__(None if reshaping else data, initial={"dice": stored["dice"]})
        if data is None:
            self.rows = [self._row(None, n, row) for n, row in enumerate(stored["rows"], 1)]
        elif reshaping:
            self.initial["dice"] = data.get("dice")
            self.rows = [self._redrawn(n, row) for n, row in enumerate(self._reshaped(data), 1)]
            # Or the page would jump to the top of a long table.
            for row in self.rows[: _total(data.get("remove_row"), otherwise=MOST_ROWS)][-1:]:
                row.fields["high"].widget.attrs["autofocus"] = True
        else:
            self.rows = [
                self._row({f"{n}-{name}": text for name, text in row.items()}, n)
                for n, row in enumerate(self._typed(data), 1)
            ]

    @property
    def has_room(self) -> bool:
        return len(self.rows) < MOST_ROWS

    @property
    def stored(self) -> dict[str, Any]:
        rows = [
            [row.cleaned_data["low"], row.cleaned_data["high"], row.stored] for row in self.rows
        ]
        return {"dice": self.cleaned_data["dice"], "rows": rows}

    def clean(self) -> None:
        for number, row in enumerate(self.rows, 1):
            if not row.is_valid():
                self.add_error(None, f"Row {number} needs mending.")

    def _row(self, data: Any, number: int, stored: Any = (None, None, None)) -> RowForm:
        return RowForm(data, self.sort.result, stored, number)

    def _redrawn(self, number: int, typed: Mapping[str, Any]) -> RowForm:
        row = self._row(None, number)
        row.initial.update(typed)
        return row

    def _typed(self, data: Any) -> list[dict[str, Any]]:
        """The rows as sent, less any removed, in the order of their lowest totals."""
        sent = [n for n in range(1, MOST_ROWS + 1) if f"{n}-low" in data]
        kept = (self._row(data, n) for n in sent if str(n) != data.get("remove_row"))
        rows = [{field.name: field.data for field in row} for row in kept]
        return sorted(rows, key=lambda row: _total(row["low"], otherwise=LOW.mark.most))

    def _reshaped(self, data: Any) -> list[dict[str, Any]]:
        rows = self._typed(data)
        if "add_row" in data and len(rows) < MOST_ROWS:
            following = max((_total(row["high"], otherwise=0) for row in rows), default=0) + 1
            rows.append({"low": following, "high": following})
        return rows


def _total(typed: Any, otherwise: int) -> int:
    with suppress(forms.ValidationError):
        return int(RowForm.base_fields["low"].clean(typed))
    return otherwise


def form_for(data: Any, sort: Sort, value: Any) -> ValueForm | TableForm:
    if isinstance(sort, Tabled):
        return TableForm(data, sort, sort.dump(value))
    return ValueForm(data, sort, sort.dump(value))
