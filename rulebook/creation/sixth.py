"""Making a knight in the 6th edition."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.creation import common
from rulebook.creation.questions import Choose, Number, Spend
from rulebook.creation.steps import GloryLine, Making, Step
from rulebook.derived import divide
from rulebook.dice import Dice
from rulebook.house_rules import Figure
from rulebook.ideals import Ideals
from rulebook.sheet import Kind
from rulebook.start import Scores, Start
from rulebook.words import count

_POINTS, _DICE = "Share out points", "Roll the dice"
_LEAST = dict.fromkeys(("SIZ", "DEX", "STR", "CON", "APP"), 8)
_CYMRIC = {"Charge": 3, "Courtesy": 3, "Horsemanship": 3}
_AIMS = {
    **{"SIZ": 12, "DEX": 10, "STR": 11, "CON": 11},
    **{"Sword": 15, "Charge": 13, "Horsemanship": 13, "Awareness": 10, "Battle": 8},
}


@dataclass(frozen=True, kw_only=True)
class SixthCreation(common.D20Creation):
    aims = _AIMS

    attribute_dice: Annotated[Dice, Figure("Dice for a rolled attribute", 1, 30)]
    trait_points: Annotated[int, Figure("Trait points", most=50)] = 6
    most_from_trait_points: Annotated[int, Figure("Trait points go up to", 1, 40)] = 15
    years: Annotated[int, Figure("Years as a squire", most=10)] = 7
    points_a_year: Annotated[int, Figure("Skill points for a squire's year", most=10)] = 5
    other_raise: Annotated[int, Figure("Or that year adds to another stat", 1, 5)] = 1
    cymric: Annotated[Scores, Figure("The Cymric add", 1, 10, among="skill", may_be_empty=True)]
    lords_share: Annotated[int, Figure("Of the lord's Glory, one part in", 1, 1000)] = 100
    most_from_lord: Annotated[int, Figure("The most from the lord's Glory", most=10_000)] = 1000

    def steps(self, start: Start, ideals: Ideals) -> tuple[Step, ...]:
        traits = Spend(
            "traits",
            "Traits",
            common.every(Kind.TRAIT),
            self.trait_points,
            lambda stat: self.most_from_trait_points,
        )
        heart = Step(
            "heart",
            "Traits and passions",
            f"{common.about_known_traits(self)}"
            f"Points take the others as far as {self.most_from_trait_points}.",
            (common.known_traits(self), traits, common.passions(self)),
        )
        skills = Step(
            "skills",
            "Skills",
            f"Points take a skill as far as {self.skill_cap}. "
            "Sword, Charge and Horsemanship keep a knight alive.",
            (
                self.family_characteristic(),
                Spend("skills", "Skills", common.SKILLS, self._skill_points, self.cap),
            ),
        )
        return self._origins(start, ideals), self._attributes(start), heart, self._years(), skills

    def _origins(self, start: Start, ideals: Ideals) -> Step:
        title = "The Glory of the lord who knights you"
        lord = Number("lord-glory", title, 0, 1_000_000, self._share_glory, likely=(2000, 9000))
        cymric = ", ".join(f"{name} +{bonus}" for name, bonus in self._cymric(start).items())
        hint = f"Your faith's virtues start at {self.virtue}."
        hint += f" The Cymric gain {cymric}." if cymric else ""
        faith = common.faith(ideals, self.virtue)
        return Step("origins", "Origins", hint, (common.CULTURE, faith, common.CLASS, lord))

    def _cymric(self, start: Start) -> dict[str, int]:
        skills = {*start.combat, *start.skills}
        return {name: bonus for name, bonus in self.cymric.items() if name in skills}

    def _attributes(self, start: Start) -> Step:
        def start_skills(making: Making) -> Making:
            attributes = {name: making.sheet.score(name) for name in self.least_attributes}
            making = making.with_scores({s.name: s.value for s in start.skills_for(attributes)})
            return making.moved(self._cymric(start) if making.chose("culture", "Cymric") else {})

        ways = {
            _POINTS: f"{self.attribute_total} in all, up to {self.most_attribute} each",
            _DICE: f"{self.attribute_dice} each, rolled once",
        }
        return Step(
            "attributes",
            "Attributes",
            f"CON gains {self.hardiness} afterwards. "
            "As a rule, DEX sets where your weapons start, and APP your courtly skills.",
            (
                common.start_at(self.least_attributes),
                Choose("method", "How to find your attributes", ways, self._roll_attributes),
                replace(self.share_out(), when=lambda making: not making.chose("method", _DICE)),
                self.harden,
                start_skills,
            ),
        )

    def _years(self) -> Step:
        among = common.every(Kind.ATTRIBUTE, Kind.TRAIT, Kind.PASSION)
        years = Spend(
            "years",
            "Years not spent on skills",
            among,
            self.years,
            self.cap,
            first_raise=lambda stat: self.other_raise,
            later_raise=self.other_raise,
            optional=True,
        )
        return Step(
            "years",
            "Years as a squire",
            f"Each year adds {self.other_raise} here, or gives "
            f"{count(self.points_a_year, 'skill point')} in the next step if you leave it.",
            (years,),
        )

    def _roll_attributes(self, making: Making, method: str) -> Making:
        if method != _DICE:
            return making
        return making.with_rolls(self.attribute_dice, *self.least_attributes)

    def _share_glory(self, making: Making, glory: int) -> Making:
        share = min(divide(glory, self.lords_share), self.most_from_lord)
        return replace(
            making, glory=(*making.glory, GloryLine("A share of the lord's Glory", share))
        )

    def _skill_points(self, making: Making) -> int:
        return self.skill_points + self.points_a_year * max(making.asked["years"].left, 0)


SIXTH_CREATION = SixthCreation(
    passion_points=15,
    least_attributes=_LEAST,
    most_attribute=15,
    attribute_dice=Dice(2, 6, 5),
    family_bonus=3,
    cymric=_CYMRIC,
)
