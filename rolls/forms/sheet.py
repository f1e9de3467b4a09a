"""What a player sends from the sheet, or from a result."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign import limits
from campaign.fields import Form, Number, modifier_field, note_field, switch
from characters.standing import Standing
from rolls.forms.fields import PlayForm, stat_among
from rulebook.dice import Dice
from rulebook.outcomes import Outcome
from rulebook.passions import Inspiration
from rulebook.refusal import Refusal
from rulebook.sheet import Kind, Sheet

PLAYERS_NOTES = ("Attempted", "How it went")
GMS_NOTES = ("Complication", "Success at a cost")


class AnswerForm(Form):
    stat = forms.CharField(label="Stat")
    modifier = modifier_field()


class RollForm(AnswerForm, PlayForm):
    practice = switch("Practice")
    secret = switch("Secret")


class ModifierForm(Form):
    modifier = modifier_field()


class InvokeForm(PlayForm):
    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data)
        motives = [*_best_first(sheet, Kind.PASSION), *sorted(sheet.names(Kind.TRAIT))]
        self.fields["stat"] = stat_among(sheet, motives, "Trait or passion")
        self.fields["motive"] = note_field("What it moves you to do")


class InspirationForm(PlayForm):
    def __init__(self, data: Any, standing: Standing, inspiration: Inspiration) -> None:
        sheet, weapons = standing.sheet, standing.armoury.weapons
        # Inspiration is mostly sought in a fight.
        super().__init__(data, initial={"inspires": weapons[0].skill if weapons else None})
        self.fields["passion"] = stat_among(sheet, _best_first(sheet, Kind.PASSION), "Passion")
        self.fields["inspires"] = stat_among(
            sheet, _best_first(sheet, *inspiration.inspires), "To inspire"
        )
        self.fields["modifier"] = modifier_field()


class DiceForm(PlayForm):
    dice = forms.CharField(label="Dice", max_length=40, help_text="Such as 4d6+2 or d20.")
    purpose = note_field("What for")
    secret = switch("Secret")

    def __init__(self, data: Any, *, for_gm: bool) -> None:
        super().__init__(data)
        if not for_gm:
            del self.fields["secret"]

    def clean_dice(self) -> Dice:
        try:
            return Dice.parse(self.cleaned_data["dice"])
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal


class OutcomeForm(Form):
    outcome = forms.TypedChoiceField(
        label="Outcome", choices=[(each.value, each.value) for each in Outcome], coerce=Outcome
    )


class SpendForm(OutcomeForm):
    passion = forms.CharField(label="Passion")


class NoteForm(Form):
    def __init__(self, data: Any, label: str, *, for_gm: bool) -> None:
        labels = (*PLAYERS_NOTES, *GMS_NOTES) if for_gm else PLAYERS_NOTES
        super().__init__(data, initial={"label": label if label in labels else PLAYERS_NOTES[1]})
        self.fields["label"] = forms.ChoiceField(
            label="Kind of note",
            choices=[(each, each) for each in labels],
            widget=forms.RadioSelect,
        )
        self.fields["text"] = note_field("Note", required=True)


class GloryForm(Form):
    amount = Number(1, limits.GLORY, label="Glory")


def _best_first(sheet: Sheet, *kinds: Kind) -> list[str]:
    return sorted(sheet.names(*kinds), key=lambda name: (-sheet.score(name), name))
