"""The questions and limits that the presets share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from rulebook.creation.questions import Among, Choose, Improve, Spend
from rulebook.creation.steps import Creation, Effect, Making
from rulebook.house_rules import Figure
from rulebook.ideals import Ideals
from rulebook.refusal import Refusal
from rulebook.sheet import Kind, Stat
from rulebook.start import Scores

VASSAL, HOUSEHOLD, HOMELESS = "Vassal knight", "Household knight", "Homeless knight"


def every(*kinds: Kind) -> Among:
    return lambda sheet: sheet.names(*kinds)


ATTRIBUTES = every(Kind.ATTRIBUTE)
SKILLS = every(Kind.COMBAT, Kind.SKILL)

CULTURE = Choose(
    "culture", "Culture", dict.fromkeys(("Cymric", "Roman", "Irish", "Pict", "Saxon"), "")
)
CLASS = Choose(
    "class",
    "Class",
    {
        VASSAL: "holds a manor from a lord",
        HOUSEHOLD: "lives in a lord's hall",
        HOMELESS: "has yet to find a lord",
    },
)


def known_traits(creation: Creation) -> Improve:
    picks, score = creation.known_traits, creation.known_trait
    title = f"The {'trait' if picks == 1 else 'traits'} you are known for"
    return Improve(
        "famous-trait",
        title,
        every(Kind.TRAIT),
        lambda stat, now: score,
        picks,
        when=lambda making: picks > 0,
    )


def about_known_traits(creation: Creation) -> str:
    """The start of a hint."""
    if not (picks := creation.known_traits):
        return ""
    become = "One trait becomes" if picks == 1 else f"{picks} traits become"
    return f"{become} {creation.known_trait}. "


def faith(ideals: Ideals, virtue: int) -> Choose:
    def raise_in(making: Making, name: str) -> Making:
        return making.with_scores(dict.fromkeys(ideals.virtues(name), virtue))

    notes = {name: ", ".join(each.virtues) for name, each in ideals.faiths.items()}
    return Choose("faith", "Faith", notes, raise_in)


def passions(creation: Creation) -> Spend:
    points, cap = creation.passion_points, creation.passion_cap
    return Spend("passions", "Passions", every(Kind.PASSION), points, lambda stat: cap)


def start_at(scores: Mapping[str, int]) -> Effect:
    return lambda making: making.with_scores(scores)


@dataclass(frozen=True, kw_only=True)
class D20Creation(Creation):
    """The figures that both editions have."""

    attribute_total: Annotated[int, Figure("The attributes total", 5, 150)] = 60
    least_attributes: Annotated[Scores, Figure("Each attribute's least", 1, 30)]
    most_attribute: Annotated[int, Figure("The most for one attribute", 1, 30)]
    hardiness: Annotated[int, Figure("Added to CON afterwards", most=10)] = 3
    skill_points: Annotated[int, Figure("Skill points", most=60)] = 10
    family_skills: Annotated[int, Figure("Family characteristics", most=5)] = 1
    family_bonus: Annotated[int, Figure("A family characteristic adds", most=20)]
    attribute_cap: Annotated[int, Figure("Cap on raising an attribute", 1, 40)] = 18
    con_cap: Annotated[int, Figure("Cap on raising CON", 1, 40)] = 21
    trait_cap: Annotated[int, Figure("Cap on a trait", 1, 40)] = 19
    skill_cap: Annotated[int, Figure("Cap on a skill", 1, 40)] = 15

    def __post_init__(self) -> None:
        if self.attribute_total < (least := sum(self.least_attributes.values())):
            raise Refusal(
                f"The attributes can't total {self.attribute_total} "
                f"while their least scores add up to {least}."
            )

    def cap(self, stat: Stat) -> int:
        caps = {
            Kind.ATTRIBUTE: self.con_cap if stat.name == "CON" else self.attribute_cap,
            Kind.TRAIT: self.trait_cap,
            Kind.PASSION: self.passion_cap,
        }
        return caps.get(stat.kind, self.skill_cap)

    def share_out(self) -> Spend:
        points = self.attribute_total - sum(self.least_attributes.values())
        return Spend("attributes", "Attributes", ATTRIBUTES, points, lambda _: self.most_attribute)

    def family_characteristic(self) -> Improve:
        picks, bonus = self.family_skills, self.family_bonus
        skills = "skill that runs" if picks == 1 else "skills that run"
        title = f"The {skills} in your family, for +{bonus}"
        return Improve(
            "family",
            title,
            SKILLS,
            lambda stat, score: score + bonus,
            picks,
            when=lambda making: picks > 0,
        )

    def harden(self, making: Making) -> Making:
        return making.moved({"CON": self.hardiness})
