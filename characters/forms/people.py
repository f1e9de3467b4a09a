from collections.abc import Sequence
from typing import Any

from django import forms

from campaign import limits
from campaign.access import Shown
from campaign.fields import Form, Number, name_field, note_field, set_choices, switch
from campaign.models import Campaign, Seat
from characters.facts import Tally
from characters.forms.fields import PeopleField, seat_field, year_field
from characters.models import Character


class CharacterForm(Form):
    name = name_field()
    age = Number(0, limits.AGE, required=False, label="Age")
    glory = Number(0, limits.GLORY, required=False, label="Glory")
    chips = Number(0, limits.CHIPS, required=False, label="Chips")

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        if not seat.campaign.rules.options.chips:
            del self.fields["chips"]
        if seat.is_gm:
            self.fields["seat_id"] = seat_field(seat.campaign)
            self.order_fields(["name", "seat_id"])


def shown_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label="Players see", choices=Shown.choices, coerce=int)


class NpcForm(Form):
    template = forms.ChoiceField(label="Start from", required=False)
    name = name_field(required=False, help_text="A template's own will do.")
    age = Number(0, limits.AGE, required=False, label="Age")
    copies = Number(1, limits.COPIES, blank=1, initial=1, label="How many")
    shown = shown_field()

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        templates = [(key, each.role.title) for key, each in campaign.rules.preset.foes.items()]
        set_choices(self, "template", [*templates, ("", "A knight's whole sheet")])

    def clean(self) -> None:
        if self.cleaned_data.get("name") == self.cleaned_data.get("template") == "":
            self.add_error("name", "Give a name, or pick a template.")


class FateForm(Form):
    year = year_field("Year")
    cause = note_field("How it came about")
    heroic = switch("A heroic death")

    def __init__(self, data: Any, seat: Seat, character: Character) -> None:
        super().__init__(data, initial={"year": seat.campaign.year})
        glory = seat.campaign.rules.preset.glory.heroic_death
        self.fields["heroic"].help_text = f"It brings {glory:,} Glory."
        if not character.is_knight:
            del self.fields["heroic"]


class HeirForm(Form):
    """Succeeding checks the choice, so the family is read for this only if it is drawn."""

    heir = Number(1, limits.ID, label="Heir")

    def offer(self, heirs: Sequence[tuple[Character, str]]) -> None:
        choices = [(heir.pk, words) for heir, words in heirs]
        self.fields["heir"].widget = forms.RadioSelect(choices=choices)
        self.initial["heir"] = heirs[0][0].pk


class RosterForm(Form):
    GROUPS = (("", "Everyone"), ("knights", "Knights"), ("kin", "Kin"), ("npcs", "NPCs"))

    q = forms.CharField(label="Search", max_length=limits.NAME, required=False)
    tag = forms.CharField(label="Tag", max_length=limits.NAME, required=False)
    show = forms.ChoiceField(label="Show", choices=GROUPS, required=False)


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
