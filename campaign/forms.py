from dataclasses import asdict
from typing import Any

from django import forms

from campaign import limits
from campaign.fields import Form, Number, name_field, note_field, set_choices, switch
from campaign.models import Campaign, Role
from campaign.seen import SeenForm
from rulebook.checks import Ticks
from rulebook.dice import D20
from rulebook.presets import PRESETS
from rulebook.styles import STYLES


class CampaignForm(Form):
    name = name_field()
    preset = forms.ChoiceField(
        label="Rules",
        choices=[(key, preset.title) for key, preset in PRESETS.items()],
        initial=next(iter(PRESETS)),
        widget=forms.RadioSelect,
        help_text="Pendragon rolls a d20, and GURPS Pendragon 3d6. This can't be changed later.",
    )
    year = Number(1, limits.YEAR, label="Year", initial=485)


class SettingsForm(SeenForm):
    name = name_field()
    style = forms.ChoiceField(label="Dice style", help_text="Each player can pick their own.")
    checks = forms.ChoiceField(label="Checks")
    ticks = forms.ChoiceField(
        label="With experience, a stat is ticked by",
        choices=[
            (Ticks.CRITICALS.value, "A critical, or the GM"),
            (Ticks.SUCCESSES.value, "Any success"),
            (Ticks.NONE.value, "The GM only"),
        ],
    )
    settle_each_adventure = switch("Settle marks as each adventure closes")
    chips = switch("Chips", "Players spend them through a passion to move an outcome.")
    typed_dice = switch("Real dice can be typed in", "The log always says when they were.")
    gm_rolls_foes = switch(
        "The GM rolls real dice for foes", "When a player strikes, the round waits for them."
    )
    masters_fumble = switch("Masters can fumble", "At level 20 or more, a 1 fumbles.")
    always_hope = switch("There is always hope", "At level 0 or less, the best face is a critical.")

    def __init__(self, data: Any, campaign: Campaign) -> None:
        rules = campaign.rules
        super().__init__(data, {"name": campaign.name, **asdict(rules.options)})
        phase = rules.preset.winter.name.lower()
        checks = {
            "experience": f"Experience: ticks are rolled in {phase}",
            "marks": "Marks: / X ✳ become Glory",
        }
        set_choices(self, "checks", checks.items())
        self.fields["settle_each_adventure"].help_text = f"Otherwise they wait for {phase}."
        set_choices(self, "style", style_choices(campaign))
        if rules.style().dice != D20:
            for name in ("style", "masters_fumble", "always_hope"):
                del self.fields[name]

    def changes_in_words(self) -> str:
        return "; ".join(
            f"{self.fields[name].label} → {self.in_words(name, new)}"
            for name, (_, new) in self.edits().items()
        )


def style_choices(campaign: Campaign) -> list[tuple[str, str]]:
    return [(name, STYLES[name].title) for name in campaign.rules.preset.styles]


class DeleteCampaignForm(Form):
    name = name_field("The campaign's name")

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> None:
        # A page shows any run of spaces as one.
        if self.cleaned_data["name"].casefold().split() != self.campaign.name.casefold().split():
            raise forms.ValidationError(f"To delete it, type “{self.campaign}”.")


class NewSeatForm(Form):
    name = name_field("Player's name")


class SeatForm(SeenForm):
    name = name_field()
    role = forms.ChoiceField(label="Role", choices=Role.choices)


class InviteForm(Form):
    role = forms.ChoiceField(label="Role", choices=Role.choices)


class UndoForm(Form):
    reason = note_field("Why")


class PlaceForm(Form):
    """A place in the log, from a query string."""

    before = Number(1, limits.ID, required=False, label="Before")
    after = Number(0, limits.ID, required=False, label="After")
