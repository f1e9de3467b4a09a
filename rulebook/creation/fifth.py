"""Making a knight in the 5th edition."""

from dataclasses import dataclass
from typing import Annotated

from rulebook.creation import common
from rulebook.creation.questions import Improve, Spend
from rulebook.creation.steps import Step
from rulebook.house_rules import Figure
from rulebook.ideals import Ideals
from rulebook.sheet import Kind, Sheet
from rulebook.start import Start
from rulebook.words import count

_LEAST = {"SIZ": 8, "DEX": 5, "STR": 5, "CON": 5, "APP": 5}
_KNIGHTLY = (
    *("Sword", "Lance", "Spear", "Dagger", "Horsemanship", "Battle"),
    *("Awareness", "Courtesy", "First Aid", "Hunting"),
)
_AIMS = {
    **{"SIZ": 13, "DEX": 9, "STR": 11, "CON": 11, "APP": 8},
    **{"Sword": 15, "Lance": 13, "Horsemanship": 12, "Awareness": 10, "Courtesy": 8},
}


@dataclass(frozen=True, kw_only=True)
class FifthCreation(common.D20Creation):
    aims = _AIMS

    knightly: Annotated[tuple[str, ...], Figure("Knightly skills", among="skill")] = _KNIGHTLY
    best_skills: Annotated[int, Figure("Knightly talents", most=10)] = 1
    best_skill: Annotated[int, Figure("A knightly talent's score", 1, 30)] = 15
    good_skills: Annotated[int, Figure("Peaceful talents", most=10)] = 3
    good_skill: Annotated[int, Figure("A peaceful talent's score", 1, 30)] = 10
    raises: Annotated[int, Figure("Raises as a squire", most=10)] = 4
    skill_raise: Annotated[int, Figure("A raise adds to a skill", 1, 10)] = 5
    other_raise: Annotated[int, Figure("A raise adds to any other stat", 1, 5)] = 1

    def steps(self, start: Start, ideals: Ideals) -> tuple[Step, ...]:
        origins = Step(
            "origins",
            "Origins",
            f"Your faith's virtues start at {self.virtue}.",
            (common.CULTURE, common.faith(ideals, self.virtue), common.CLASS),
        )
        attributes = Step(
            "attributes",
            "Attributes",
            f"The five total {self.attribute_total}, and then CON gains {self.hardiness}. "
            "As a rule, SIZ and STR give damage; SIZ and CON, hit points.",
            (common.start_at(self.least_attributes), self.share_out(), self.harden),
        )
        heart = Step(
            "heart",
            "Traits and passions",
            f"{common.about_known_traits(self)}A strong passion can inspire you when it matters.",
            (common.known_traits(self), common.passions(self)),
        )
        skills = Step(
            "skills",
            "Skills",
            f"Points take a skill as far as {self.skill_cap}. "
            "Only your family's gift goes past that.",
            (
                Spend("skills", "Skills", common.SKILLS, self.skill_points, self.cap),
                self.family_characteristic(),
            ),
        )
        return origins, attributes, heart, self._talents(), self._years(), skills

    def _talents(self) -> Step:
        best = Improve(
            "best-skill",
            f"{count(self.best_skills, 'knightly skill')} at {self.best_skill}",
            self._knightly_on,
            lambda stat, score: self.best_skill,
            picks=self.best_skills,
        )
        good = Improve(
            "good-skills",
            f"{count(self.good_skills, 'peaceful skill')} at {self.good_skill}",
            common.every(Kind.SKILL),
            lambda stat, score: self.good_skill,
            picks=self.good_skills,
        )
        hint = "What you do best. If in doubt, take Sword, with Awareness, Courtesy and Hunting."
        return Step("talents", "Talents", hint, (best, good))

    def _knightly_on(self, sheet: Sheet) -> list[str]:
        names = (name for name in self.knightly if name in sheet)
        return sorted(names, key=lambda name: sheet[name].kind is Kind.SKILL)

    def _years(self) -> Step:
        raises = Improve(
            "raises",
            count(self.raises, "different raise"),
            common.every(),
            lambda stat, score: (
                score + (self.skill_raise if stat.kind.is_skill else self.other_raise)
            ),
            picks=self.raises,
            cap=self.cap,
        )
        hint = (
            f"Each raise adds {self.skill_raise} to a skill, "
            f"or {self.other_raise} to an attribute, trait or passion."
        )
        return Step("raises", "Years as a squire", hint, (raises,))


FIFTH_CREATION = FifthCreation(least_attributes=_LEAST, most_attribute=18, family_bonus=5)
