"""A form for each kind of thing that can be owned. The rules fill in figures that are left out."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms

from campaign import limits
from campaign.fields import Form, Number, name_field, note_field, set_choices, switch
from campaign.models import Campaign
from campaign.seen import SeenForm
from characters.forms.fields import DiceField, MoneyField, Suggesting, year_field
from characters.models import Holding, Horse, Item, Manor
from rulebook.gear import HORSES_AGE


class HoldingForm(SeenForm):
    model: ClassVar[type[Holding]] = Item
    fixed: ClassVar[dict[str, str]] = {}
    """What makes a row of the model this kind of thing."""

    name = name_field()
    note = note_field("Note")

    def __init__(self, data: Any, campaign: Campaign, holding: Holding | None = None) -> None:
        self.campaign, self.gear = campaign, campaign.rules.preset.gear
        names = [name for name in self.base_fields if name != "seen"]
        super().__init__(
            data, {name: getattr(holding, name) for name in names} if holding else self.usual()
        )
        for field, known in self.suggestions().items():
            self.fields[field].widget = Suggesting(known)
        self.fields["note"] = self.fields.pop("note")

    def usual(self) -> dict[str, Any]:
        return {}

    def suggestions(self) -> dict[str, Iterable[str]]:
        return {}

    def _as_the_rules_spell(self, field: str) -> str:
        typed: str = self.cleaned_data.get(field, "")
        known = {name.casefold(): name for name in self.suggestions()[field]}
        self.cleaned_data[field] = known.get(typed.casefold(), typed)
        return str(self.cleaned_data[field])


class WeaponForm(HoldingForm):
    fixed = {"kind": Item.Kind.WEAPON.value}

    skill = forms.CharField(label="Skill", max_length=limits.STAT_NAME, required=False)
    damage = DiceField("Damage", help_text="For a usual weapon, leave these two to the rules.")

    def suggestions(self) -> dict[str, Iterable[str]]:
        return {"name": self.gear.weapons}

    def clean(self) -> None:
        known = self.gear.weapons.get(self._as_the_rules_spell("name"))
        if known and not self.cleaned_data.get("skill"):
            self.cleaned_data["skill"] = known.skill


class ArmourForm(HoldingForm):
    fixed = {"kind": Item.Kind.ARMOUR.value}

    protection = Number(0, limits.SCORE, required=False, label="Protection")
    in_use = switch("In use")

    def usual(self) -> dict[str, Any]:
        return {"in_use": True}

    def suggestions(self) -> dict[str, Iterable[str]]:
        return {"name": self.gear.armour}

    def clean(self) -> None:
        known = self.gear.armour.get(self._as_the_rules_spell("name"))
        if self.cleaned_data.get("protection", 0) is None:
            self.cleaned_data["protection"] = known
            if known is None:
                self.add_error("protection", "The rules don't list that, so give its protection.")


class ShieldForm(ArmourForm):
    fixed = {"kind": Item.Kind.SHIELD.value}

    def usual(self) -> dict[str, Any]:
        return {"name": "Shield", "protection": self.gear.shield, "in_use": True}

    def suggestions(self) -> dict[str, Iterable[str]]:
        return {"name": ()}


class BelongingForm(HoldingForm):
    fixed = {"kind": Item.Kind.BELONGING.value}


class HorseForm(HoldingForm):
    model = Horse

    kind = name_field("Type")
    birth_year = year_field("Foaled")
    damage = DiceField("Lance damage", help_text="For a usual type, leave it to the rules.")

    def usual(self) -> dict[str, Any]:
        return {"birth_year": self.campaign.year - HORSES_AGE}

    def suggestions(self) -> dict[str, Iterable[str]]:
        return {"kind": self.gear.horses}

    def clean(self) -> None:
        known = self.gear.horses.get(self._as_the_rules_spell("kind"))
        if known and not self.cleaned_data.get("damage"):
            self.cleaned_data["damage"] = str(known)
        if self.cleaned_data.get("birth_year", 0) > self.campaign.year_in_play:
            self.add_error("birth_year", "That year is still to come.")


class ManorForm(HoldingForm):
    model = Manor

    income = MoneyField("Income a year")

    def usual(self) -> dict[str, Any]:
        return {"income": self.campaign.rules.preset.land.manor_yield}


HOLDING_FORMS: dict[str, type[HoldingForm]] = {
    "weapon": WeaponForm,
    "armour": ArmourForm,
    "shield": ShieldForm,
    "belonging": BelongingForm,
    "horse": HorseForm,
    "manor": ManorForm,
}


class ImprovementForm(Form):
    name = name_field()
    cost = MoneyField("Cost, paid now", required=False)
    income = MoneyField("Income a year", required=False, help_text="With a minus sign for upkeep.")


class PaymentForm(Form):
    amount = MoneyField("Amount", help_text="Such as £2 120d, with a minus sign for money spent.")
    reason = note_field("What for", required=True)
    manor = forms.TypedChoiceField(
        label="On the account of", coerce=int, empty_value=None, required=False
    )

    def __init__(self, data: Any, manors: Iterable[Manor]) -> None:
        super().__init__(data)
        set_choices(self, "manor", [("", "The knight"), *((each.pk, each.name) for each in manors)])
