from typing import Any

from campaign import limits
from campaign.access import least_shown
from campaign.fields import Form, Number, name_field, switch
from campaign.models import Seat
from campaign.seen import SeenForm
from characters.forms.fields import gender_field, person_field, year_field
from characters.models import Character, Marriage
from characters.operations.kin import Stranger, Tie
from characters.queries import controlled_people, keeps_accounts, visible_people, without_extras

A_GENERATION = 25
SQUIRES_AGE = 15


class RelativeForm(Form):
    """Someone new, or someone who is in the campaign already."""

    name = name_field(required=False)
    gender = gender_field()
    birth_year = year_field("Born", required=False)
    died = year_field("Died", required=False)

    def __init__(self, data: Any, seat: Seat, character: Character, born: int) -> None:
        super().__init__(data, initial={"birth_year": born})
        others = without_extras(seat.campaign, controlled_people(seat)).exclude(pk=character.pk)
        self.fields["known"] = person_field(others, "Or someone already here", blank="Someone new")

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        if typed["known"] and typed["name"]:
            self.add_error("name", "Give a new name or pick someone, but not both.")
        for needed in () if typed["known"] else ("name", "birth_year"):
            if typed[needed] in ("", None):
                self.add_error(needed, "Someone new needs this. A guess at the year will do.")

    def relative(self) -> Character | Stranger:
        typed = self.cleaned_data
        new = {name: typed[name] for name in ("name", "birth_year", "gender", "died")}
        return typed["known"] or Stranger(**new, glory=typed.get("glory", 0))


class SpouseForm(RelativeForm):
    year = year_field("Married")

    def __init__(self, data: Any, seat: Seat, character: Character) -> None:
        super().__init__(data, seat, character, character.birth_year)
        self.initial["year"] = seat.campaign.year if character.died is None else None
        if keeps_accounts(seat, character):
            self.fields["glory"] = Number(0, limits.GLORY, blank=0, label="Their Glory")
            most = seat.campaign.rules.preset.glory.most_from_marriage
            self.fields["with_glory"] = switch(f"Gain the spouse's Glory, up to {most:,}")
            # A knight who is still moving in has that Glory in the opening figure already.
            self.initial["with_glory"] = (
                seat.is_gm and character.is_knight and character.died is None
            )


class TieForm(RelativeForm):
    def __init__(self, data: Any, seat: Seat, character: Character, tie: Tie) -> None:
        year = seat.campaign.year
        born = {
            Tie.CHILD: year if character.died is None else character.died,
            Tie.PARENT: character.birth_year - A_GENERATION,
            Tie.SIBLING: character.birth_year,
            Tie.SQUIRE: year - SQUIRES_AGE,
        }
        super().__init__(data, seat, character, born[tie])
        marriages = Marriage.of(character) if tie is Tie.CHILD else ()
        married = [each.spouse_of(character) for each in marriages]
        spouses = [each.pk for each in married if each.shown >= least_shown(seat)]
        if spouses:
            known = visible_people(seat).filter(pk__in=spouses)
            self.fields["other_parent"] = person_field(known, "Other parent", blank="Unknown")
            self.initial["other_parent"] = spouses[-1]


class MarriageForm(SeenForm):
    year = year_field("Married")
    ended = year_field("Dissolved", required=False)
