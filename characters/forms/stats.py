from typing import Any

from django import forms

from campaign import limits
from campaign.fields import Form, Number, set_choices
from campaign.seen import SeenForm
from rulebook.sheet import Kind, Sheet


def stat_name_field(label: str, **kwargs: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.STAT_NAME, **kwargs)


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


class RenameStatForm(SeenForm):
    name = stat_name_field("Name")
    opposite = stat_name_field("Its opposite")

    def __init__(self, data: Any, name: str, opposite: str) -> None:
        super().__init__(data, {"name": name, "opposite": opposite})
        if not opposite:
            del self.fields["opposite"]
