"""What is sent about a fight, and about wounds."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from campaign import limits
from campaign.fields import Form, Number, modifier_field, name_field, switch
from campaign.seen import SeenForm
from characters.forms.fields import PeopleField, person_field
from characters.models import Character
from rolls.fights.arming import SHARE, Armed
from rolls.fights.melee import Melee
from rolls.forms.fields import PlayForm
from rolls.operations.fights import Muster
from rulebook.fights.combatants import Combatant, Tactic
from rulebook.fights.reckoning import Consequence, Harm, Rulings, wound_key
from rulebook.fights.rounds import RULED
from rulebook.foes import Template

WORST_WOUND = 999
MOST_WEEKS = 52


class MusterForm(PlayForm):
    def __init__(
        self,
        data: Any,
        knights: Sequence[Character],
        party: Sequence[Character],
        people: QuerySet[Character],
        templates: Mapping[str, Template],
    ) -> None:
        super().__init__(data)
        roles = [(key, template.role.title) for key, template in templates.items()]
        self.fields |= {
            "template": forms.ChoiceField(
                label="Foes", choices=[("", "None"), *roles], required=False
            ),
            "copies": Number(1, limits.COPIES, blank=1, initial=1, label="How many"),
            "person": person_field(people, "From the roster", blank="Nobody"),
            "ally": switch("That one is on the knights’ side"),
        }
        if knights:
            riding = [str(each.pk) for each in party]
            self.fields["knights"] = PeopleField(
                knights, label="Knights", initial=riding, required=False
            )
        self.fields["mounted"] = switch("Those with horses are mounted")

    @property
    def muster(self) -> Muster:
        asked = self.cleaned_data
        named = [asked["person"]] if asked["person"] else []
        allies, foes = (named, []) if asked["ally"] else ([], named)
        knights = [*asked.get("knights", ()), *allies]
        # A knight who is named as the foe needn't be unticked as well.
        knights = [each for each in dict.fromkeys(knights) if each not in foes]
        return Muster(knights, foes, asked["template"], asked["copies"], asked["mounted"])


class FightForm(MusterForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        widget = forms.TextInput({"placeholder": "Optional"})
        self.fields["title"] = name_field("Title", required=False, widget=widget)
        self.order_fields(["template", "copies", "person", "ally", "title"])


class PairsForm(SeenForm):
    def __init__(self, data: Any, melee: Melee) -> None:
        foes = [(foe.place, str(foe)) for foe in melee.foes if foe.is_up]
        self.places = [knight.place for knight in melee.knights if knight.is_up]
        super().__init__(data, {f"against_{each}": melee[each].against for each in self.places})
        for place in self.places:
            self.fields[f"against_{place}"] = forms.TypedMultipleChoiceField(
                label=f"{melee[place]} faces",
                choices=foes,
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def pairs(self) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
        """Each knight's foes as they were ticked, and as they were shown."""
        ticked, shown = (
            {place: values[f"against_{place}"] for place in self.places}
            for values in (self.cleaned_data, self.shown)
        )
        return ticked, shown


class StanceForm(SeenForm):
    def __init__(self, data: Any, melee: Melee, armed: Armed, *, for_gm: bool) -> None:
        fighter, rules = armed.fighter, armed.rules.preset.fighting.round
        opponents = melee.opponents(fighter)
        super().__init__(data, armed.stance(opponents))
        if weapons := {each.name: f"{each.name} {each.score or 0}" for each in armed.hand_weapons}:
            self.fields["weapon"] = forms.ChoiceField(label="Weapon", choices=list(weapons.items()))
        if fighter.is_foe:
            tactics = [(each.value, each.title()) for each in rules.tactics]
            self.fields["tactic"] = forms.ChoiceField(
                label="Tactic", choices=tactics, help_text="A charge takes a horse and a lance."
            )
        for each in opponents if rules.splits and len(opponents) > 1 else []:
            self.fields[f"{SHARE}{each.place}"] = Number(
                0,
                limits.SCORE,
                label=f"Share against {each}",
                help_text="The skill is split in these proportions." * (each is opponents[0]),
            )
        self.fields["mounted"] = switch("Mounted")
        if for_gm:
            if rules.has_duels and not fighter.character.is_knight:
                self.fields["duels"] = switch(
                    "Fights as a knight", "Takes turns, and takes wounds."
                )
            if fighter.character.is_private:
                self.fields["shown"] = switch("Show the players their numbers", "From now on.")
            self.fields["out"] = switch("Out of the fight", "Beaten, yielded or unconscious.")
            self.fields["leaves"] = switch("Leaves the fight", "Fled, or never there.")


class StrikeForm(Form):
    way = forms.RegexField(rf"^({'|'.join(Tactic)})( [0-9]{{1,4}})?$", label="Tactic")
    modifier = modifier_field()
    practice = switch("Practice")

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        if self.cleaned_data["practice"]:
            raise ValidationError("A fight is in earnest. Switch Practice off first.")
        tactic, _, foe = self.cleaned_data["way"].partition(" ")
        modifier = self.cleaned_data["modifier"]
        return {"tactic": Tactic(tactic), "foe": int(foe) if foe else None, "modifier": modifier}


class RoundForm(Form):
    round = Number(1, limits.ID, blank=1, label="Round")


class ApplyForm(Form):
    seen = Number(1, limits.ID, required=False, label="Round", widget=forms.HiddenInput)


class AmendForm(ApplyForm):
    """A number for each wound, a box for each other harm, and room for one more wound each."""

    def __init__(
        self, data: Any, combatants: Sequence[Combatant], told: Sequence[Consequence], seen: int
    ) -> None:
        super().__init__(data, initial={"seen": seen})
        names = {each.place: each.name for each in combatants}
        self.wounds = {each.key: each.points for each in told if each.harm is Harm.WOUND}
        self.others = [each.key for each in told if each.harm not in (Harm.NONE, Harm.WOUND)]
        for each in told:
            if each.key in self.wounds:
                label = f"{names[each.who]}’s wound ({each.detail})"
                self.fields[each.key] = Number(0, WORST_WOUND, label=label, initial=each.points)
            elif each.key in self.others:
                self.fields[each.key] = switch(each.says)
                self.initial[each.key] = True
        for place, name in names.items():
            self.wounds[key := wound_key(place, RULED)] = 0
            self.fields[key] = Number(0, WORST_WOUND, blank=0, label=f"A new wound for {name}")
        for name in (*self.wounds, *self.others):
            self.fields[name].show_hidden_initial = True
        self.is_behind = self.data.get("seen") not in (None, "", str(seen))
        if self.is_behind:
            self._catch_up()

    def _catch_up(self) -> None:
        """Show the round as it now stands, but for what the GM had changed."""
        typed, fresh = {*self.changed_data} - {"seen"}, {}
        for field in self:
            fresh[field.name] = field.data if field.name in typed else field.initial
            fresh[field.html_initial_name] = field.initial
        self.data = fresh

    def clean(self) -> None:
        if self.is_behind:
            raise ValidationError(
                "That round has been worked out again. Your changes are kept where they still "
                "apply. Look it over, and apply it again."
            )

    @property
    def rulings(self) -> Rulings:
        asked = self.cleaned_data
        wounds = {key: asked[key] for key, points in self.wounds.items() if asked[key] != points}
        return Rulings(wounds, frozenset(key for key in self.others if not asked[key]))


class EndingForm(Form):
    def __init__(self, data: Any, melee: Melee, earned: Mapping[int, int]) -> None:
        super().__init__(data)
        self.places = list(earned)
        for place, glory in earned.items():
            self.fields[f"glory_{place}"] = Number(
                0, limits.GLORY, blank=0, initial=glory, label=f"Glory for {melee[place]}"
            )

    @property
    def glory(self) -> dict[int, int]:
        return {place: self.cleaned_data[f"glory_{place}"] for place in self.places}


class WoundForm(Form):
    points = Number(1, WORST_WOUND, label="Hit points lost")
    cause = name_field("Cause")
    needs_chirurgery = switch("Needs chirurgery")


class AidForm(Form):
    healer = Number(1, limits.ID, label="Healer")
    modifier = modifier_field()


class HealerForm(Form):
    """Those who have no button of their own. What it sends is read as an `AidForm`."""

    def __init__(self, people: QuerySet[Character]) -> None:
        super().__init__()
        self.fields["healer"] = person_field(people, "Someone else")
        self.fields["modifier"] = modifier_field()


class DamageForm(PlayForm):
    weapon = Number(1, limits.ID, label="Weapon")
    secret = switch("Secret")


class RestForm(PlayForm):
    def __init__(
        self, data: Any, hurt: Sequence[Character], chirurgeons: QuerySet[Character] | None
    ) -> None:
        """`chirurgeons` is None if nobody needs one."""
        super().__init__(data)
        self.fields["weeks"] = Number(1, MOST_WEEKS, label="Weeks", initial=1)
        if chirurgeons is not None:
            self.fields |= {
                "chirurgeon": person_field(chirurgeons, "Chirurgeon", blank="Nobody"),
                "skill": Number(0, limits.SCORE, required=False, label="Or a leech’s skill"),
            }
        self.fields["patients"] = PeopleField(hurt, label="Who rests")

    def clean(self) -> dict[str, Any]:
        asked = dict(self.cleaned_data)
        skill = asked.pop("skill", None)
        if asked.get("chirurgeon") and skill is not None:
            self.add_error("skill", "Name a chirurgeon or give a skill, but not both.")
        return asked | {"chirurgeon": asked.get("chirurgeon") or skill}
