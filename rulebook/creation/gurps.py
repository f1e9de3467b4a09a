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
from rulebook.start import Schooling, Scores, Start

_HOMAGE = {common.HOUSEHOLD: Dice(2, 6, 6), common.HOMELESS: Dice(2)}
_HIGHEST_SCORE = 99
"""The book has no cap on a skill, but lavish house rules could pass what a sheet holds."""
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
    skill_points: Annotated[
        int, Figure("Skill points, besides those of Glory Level 1", most=50)
    ] = 13
    further_training: Annotated[int, Figure("A skill’s later points each add", 1, 3)] = 1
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
            self._about_origins(start),
            (common.CULTURE, common.faith(ideals, self.virtue), station, birth_order),
        )
        heart = Step(
            "heart",
            "Traits and passions",
            f"{common.about_known_traits(self)}Passions are what you name when you spend chips.",
            (common.known_traits(self), common.passions(self)),
        )
        return origins, self._attributes(), heart, self._skills(start)

    def _about_origins(self, start: Start) -> str:
        hint = f"Your faith's virtues start at {self.virtue}."
        for who, passion in (("A vassal", "Homage"), ("A firstborn", "Love (Family)")):
            if passion in start.passions:
                hint += f" {who} has {passion} {start.passions[passion]}, and others roll for it."
        return hint

    def _attributes(self) -> Step:
        points, most = self.attribute_points, self.most_attribute
        return Step(
            "attributes",
            "Attributes",
            "As a rule, ST gives hit points and damage, weapons follow DX, "
            "and most other skills follow IQ.",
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

    def _skills(self, start: Start) -> Step:
        schooling: dict[str, Schooling] = {**start.combat, **start.skills}
        skills = Spend(
            "skills",
            "Skills",
            common.SKILLS,
            lambda making: self.skill_points + making.from_first_level["skill point"],
            lambda _: _HIGHEST_SCORE,
            first_raise=lambda skill: schooling[skill.name].first_point,
            later_raise=self.further_training,
            chips={name: each.chips for name, each in schooling.items() if each.chips},
        )
        hint = "A skill's first point is worth most, so spread them. Start with Sword and Shield."
        return Step("skills", "Skills", hint, (skills,))

    def _roll_homage(self, making: Making, station: str) -> Making:
        if station not in self.homage or "Homage" not in making.sheet:
            return making
        return making.with_rolls(self.homage[station], "Homage")

    def _roll_love(self, making: Making, birth_order: int) -> Making:
        if birth_order == 1 or "Love (Family)" not in making.sheet:
            return making
        dice = replace(self.love, bonus=self.love.bonus + max(self.love_bonus - birth_order, 0))
        return making.with_rolls(dice, "Love (Family)")


GURPS_CREATION = GurpsCreation(costs={"ST": 1, "DX": 2, "IQ": 2, "HT": 1}, homage=_HOMAGE)
