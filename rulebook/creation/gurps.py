"""Making a knight in GURPS Pendragon."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.creation import common
from rulebook.creation.questions import Number, Spend
from rulebook.creation.steps import Creation, Making, Step
from rulebook.dice import Dice
from rulebook.house_rules import Figure
from rulebook.ideals import Ideals
from rulebook.sheet import Stat
from rulebook.start import Scores, Start

_HOMAGE = {common.HOUSEHOLD: Dice(2, 6, 6), common.HOMELESS: Dice(2)}
_LOVE = Dice(2)
_AIMS = {
    **{"ST": 12, "DX": 12, "HT": 11},
    **{"Sword": 14, "Shield": 12, "Lance": 12, "Horsemanship": 12, "Courtesy": 11, "Battle": 11},
}


@dataclass(frozen=True, kw_only=True)
class GurpsCreation(Creation):
    aims = _AIMS

    least_attribute: Annotated[int, Figure("Attributes start at", 1, 20)] = 10
    attribute_points: Annotated[int, Figure("Attribute points", most=60)] = 12
    most_attribute: Annotated[int, Figure("The most for one attribute", 1, 25)] = 14
    costs: Annotated[Scores, Figure("Points to raise an attribute", 1, 10)]
    skill_points: Annotated[int, Figure("Skill points", most=50)] = 15
    training: Annotated[int, Figure("A skill's first point adds", 1, 10)] = 6
    health_training: Annotated[int, Figure("The first point in an HT skill adds", 1, 10)] = 4
    awareness_training: Annotated[int, Figure("The first point in Awareness adds", 1, 10)] = 1
    further_training: Annotated[int, Figure("Each further point adds", 1, 3)] = 1
    homage: Annotated[Mapping[str, Dice], Figure("Homage", most=30)]
    love: Annotated[Dice, Figure("A younger child's Love (Family)", most=30)] = _LOVE
    love_bonus: Annotated[int, Figure("Added to that, less the birth order", most=20)] = 7

    def steps(self, start: Start, ideals: Ideals) -> tuple[Step, ...]:
        station = replace(common.CLASS, effect=self._roll_homage)
        title = "Your place among the children, from 1 for the firstborn"
        birth_order = Number("birth-order", title, 1, 20, self._roll_love, likely=(1, 3))
        origins = Step(
            "origins",
            "Origins",
            f"Your faith's virtues start at {self.virtue}. A vassal has Homage "
            f"{start.passions['Homage']} and a firstborn has Love (Family) "
            f"{start.passions['Love (Family)']}; others roll for them.",
            (common.CULTURE, common.faith(ideals, self.virtue), station, birth_order),
        )
        heart = Step(
            "heart",
            "Traits and passions",
            f"One trait becomes {self.known_trait}. "
            "Passions are what you name when you spend chips.",
            (common.known_trait(self.known_trait), common.passions(self)),
        )
        return origins, self._attributes(), heart, self._skills()

    def _attributes(self) -> Step:
        points, most = self.attribute_points, self.most_attribute
        return Step(
            "attributes",
            "Attributes",
            "ST gives hit points and damage. Weapons follow DX, and most other skills follow IQ.",
            (
                common.start_at(dict.fromkeys(self.costs, self.least_attribute)),
                Spend(
                    "attributes",
                    "Attributes",
                    common.ATTRIBUTES,
                    points,
                    lambda _: most,
                    self.costs,
                ),
            ),
        )

    def _skills(self) -> Step:
        skills = Spend(
            "skills",
            "Skills",
            common.SKILLS,
            self.skill_points,
            first_raise=self._first_point,
            later_raise=self.further_training,
            costs_a_chip="Awareness",
        )
        hint = "A skill's first point is worth most, so spread them. Start with Sword and Shield."
        return Step("skills", "Skills", hint, (skills,))

    def _first_point(self, skill: Stat) -> int:
        """What takes a skill from its default to its trained score."""
        if skill.name == "Awareness":
            return self.awareness_training
        return self.health_training if skill.base == "HT" else self.training

    def _roll_homage(self, making: Making, station: str) -> Making:
        if station not in self.homage:
            return making
        return making.with_scores({"Homage": making.roll("Homage", self.homage[station])})

    def _roll_love(self, making: Making, birth_order: int) -> Making:
        if birth_order == 1:
            return making
        dice = replace(self.love, bonus=self.love.bonus + max(self.love_bonus - birth_order, 0))
        return making.with_scores({"Love (Family)": making.roll("Love (Family)", dice)})


GURPS_CREATION = GurpsCreation(costs={"ST": 1, "DX": 2, "IQ": 2, "HT": 1}, homage=_HOMAGE)
