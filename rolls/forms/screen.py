"""What a GM sends from the screen."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaign import limits
from campaign.fields import Form, Number, modifier_field, name_field, note_field, switch
from campaign.models import Adventure
from campaign.seen import SeenForm
from characters.forms.fields import PeopleField, person_field
from characters.models import Character
from characters.queries import sheet_of
from rolls.facts.calls import Asked
from rolls.forms.fields import PlayForm, StatField
from rulebook import passive
from rulebook.words import signed


def _among(party: Sequence[Character]) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=[knight.pk for knight in party]).order_by("name")


class AskForm(PlayForm):
    """One tap on a row of the grid, with the screen's modifier."""

    stat = forms.CharField(label="Stat")
    modifier = modifier_field()


class RequestForm(PlayForm):
    def __init__(
        self, data: Any, party: Sequence[Character], stats: Sequence[str], *, everyone_rolls: bool
    ) -> None:
        super().__init__(data)
        self.fields |= {
            "stat": StatField(stats, "Stat"),
            "second": StatField(stats, "Or", required=False),
            "third": StatField(stats, "Or else", required=False),
            "modifier": modifier_field(),
            "stakes": note_field("Stakes", help_text="What is attempted, and what could go wrong."),
            "knights": PeopleField(party, label="Ask"),
        }
        if everyone_rolls:
            self.fields["one_for_all"] = switch("One knight rolls for them all")

    def clean(self) -> dict[str, Any]:
        asked = dict(self.cleaned_data)
        stats = [asked.pop(name, "") for name in ("stat", "second", "third")]
        return asked | {"stats": list(dict.fromkeys(filter(None, stats)))}


class PassiveForm(PlayForm):
    def __init__(self, data: Any, party: Sequence[Character], stats: Sequence[str]) -> None:
        super().__init__(data)
        difficulties = [
            (by, f"{name}: needs {passive.score_needed(by)}" + (f" ({signed(by)})" if by else ""))
            for by, name in passive.DIFFICULTIES.items()
        ]
        self.fields |= {
            "stat": StatField(stats, "Stat"),
            "difficulty": forms.TypedChoiceField(
                label="Difficulty",
                choices=difficulties,
                coerce=int,
                initial=0,
                widget=forms.RadioSelect,
            ),
            "knights": PeopleField(party, label="Knights"),
            "secret": switch("Secret"),
        }
        self.initial["secret"] = True


class ReactionForm(PlayForm):
    def __init__(
        self, data: Any, party: Sequence[Character], stats: Sequence[str], influence: Sequence[str]
    ) -> None:
        super().__init__(data)
        skills = [(name, name) for name in influence if name in stats]
        self.fields |= {
            "npc": name_field("Who reacts"),
            "knight": person_field(_among(party), "To"),
            "modifier": modifier_field(),
            "influence": forms.ChoiceField(
                label="Influence roll", choices=[("", "None"), *skills], required=False
            ),
            "secret": switch("Secret"),
        }

    def clean(self) -> None:
        if self.cleaned_data.get("influence") and self.cleaned_data.get("secret"):
            self.add_error("secret", "The player makes the influence roll, so it can't be secret.")


class ContestForm(PlayForm):
    def __init__(
        self,
        data: Any,
        party: Sequence[Character],
        people: QuerySet[Character],
        stats: Sequence[str],
    ) -> None:
        super().__init__(data)
        self.fields |= {
            "knight": person_field(_among(party), "Knight"),
            "stat": StatField(stats, "Stat"),
            "modifier": modifier_field(),
            "opponent": person_field(people, "Against", blank="A number"),
            "their_stat": forms.CharField(
                label="Their stat or number",
                max_length=limits.STAT_NAME,
                required=False,
                help_text="Leave it empty for the same stat.",
                widget=forms.TextInput({"list": "stat-names", "autocomplete": "off"}),
            ),
            "their_modifier": modifier_field("Their modifier"),
            "stakes": note_field("Stakes"),
        }

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        typed = self.cleaned_data
        first = _side(typed["knight"], typed["stat"], typed["modifier"])
        try:
            second = self._second_side()
        except forms.ValidationError as error:
            self.add_error("their_stat", error)
            return None
        return {"first": first, "second": second, **{k: typed[k] for k in ("stakes", "adventure")}}

    def _second_side(self) -> Asked:
        typed = self.cleaned_data
        theirs, modifier = typed["their_stat"], typed["their_modifier"]
        if opponent := typed["opponent"]:
            stat = StatField(sheet_of(opponent).names(), "").clean(theirs or typed["stat"])
            return _side(opponent, stat, modifier)
        wrong = dict.fromkeys(("required", "invalid"), "Give a number, or pick an opponent.")
        score = Number(0, limits.SCORE, error_messages=wrong).clean(theirs)
        return Asked(
            who="The opposition", stats=("Level",), score=score, modifier=modifier, is_knight=False
        )


def _side(character: Character, stat: str, modifier: int) -> Asked:
    return Asked(
        who=character.name,
        character=character.pk,
        is_knight=character.is_knight,
        stats=(stat,),
        modifier=modifier,
    )


class AdventureForm(SeenForm):
    title = name_field("Title")

    def __init__(
        self, data: Any, knights: Sequence[Character], adventure: Adventure | None = None
    ) -> None:
        held: dict[str, Any] = {}
        if adventure:
            riding = set(adventure.party.all())
            held = {"title": adventure.title, "party": [k.pk for k in knights if k in riding]}
        super().__init__(data, held)
        self.fields["party"] = PeopleField(knights, label="Party", required=False)


class ClosingForm(Form):
    glory = Number(0, limits.GLORY, blank=0, label="Glory for each knight")

    def __init__(self, data: Any, party: Sequence[Character]) -> None:
        super().__init__(data)
        self.party = party
        for knight in party:
            field = Number(0, limits.GLORY, required=False, label=f"Instead, for {knight}")
            self.fields[f"glory_{knight.pk}"] = field

    def awards(self) -> dict[int, int]:
        own = {knight.pk: self.cleaned_data[f"glory_{knight.pk}"] for knight in self.party}
        return {
            pk: self.cleaned_data["glory"] if each is None else each for pk, each in own.items()
        }
