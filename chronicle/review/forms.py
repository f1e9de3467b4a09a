from typing import Any

from django import forms
from django.http import Http404

from campaign import limits
from campaign.fields import Form, Number
from campaign.models import Adventure, Seat
from campaign.queries import adventure_in
from characters.models import Character
from characters.queries import visible_character
from chronicle.review.filters import Filter
from chronicle.review.terms import Topic, words_in
from rulebook.outcomes import Outcome

MOST_WORDS = 8
OUTCOMES = tuple((outcome.value, outcome.title()) for outcome in Outcome)
KINDS = (
    (Topic.ROLL.value, "Rolls"),
    (Topic.CHECK.value, "Checks"),
    (Topic.CHIP.value, "Chips"),
    (Topic.GLORY.value, "Glory"),
    (Topic.SCORE.value, "Changes of score"),
    (Topic.NOTE.value, "Notes"),
)


class FilterForm(Form):
    year = Number(1, limits.YEAR + 1, required=False, label="Year")
    adventure = Number(1, limits.ID, required=False, label="Adventure")
    knight = Number(1, limits.ID, required=False, label="Knight")
    stat = forms.CharField(max_length=2 * limits.STAT_NAME + 3, required=False, label="Stat")
    outcome = forms.ChoiceField(choices=OUTCOMES, required=False, label="Outcome")
    kind = forms.ChoiceField(choices=KINDS, required=False, label="Kind")
    words = forms.CharField(max_length=limits.NOTE, required=False, label="Words")
    before = Number(1, limits.ID, required=False, label="Before")

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        self.seat = seat

    def clean_adventure(self) -> Adventure | None:
        if not (pk := self.cleaned_data["adventure"]):
            return None
        if not (found := adventure_in(self.seat.campaign_id, pk)):
            raise forms.ValidationError("This campaign has no such adventure.")
        return found[0]

    def clean_knight(self) -> Character | None:
        pk = self.cleaned_data["knight"]
        try:
            return visible_character(self.seat, pk) if pk else None
        except Http404:
            raise forms.ValidationError("This campaign has no such knight.") from None

    def clean_words(self) -> str:
        words: str = self.cleaned_data["words"]
        if words and not 1 <= len(words_in(words)) <= MOST_WORDS:
            raise forms.ValidationError(f"Look for 1 to {MOST_WORDS} words, of letters or figures.")
        return words

    @property
    def wanted(self) -> Filter:
        """The filter that its valid fields make."""
        self.is_valid()
        return Filter(**{name: v for name, v in self.cleaned_data.items() if name != "before"})
