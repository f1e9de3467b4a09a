"""A household's winter as it is read, both while it is played and ever after."""

from typing import Any

from campaign.fact import Part
from rulebook.winter.account import Chapter
from rulebook.winter.course import Course
from rulebook.winter.household import Household
from winter.facts import MONEY, Shift


class FullReport(Part):
    """It holds every name and figure as it stood, so no later rule or edit changes it."""

    who: str
    shifts: tuple[Shift, ...] = ()
    chapters: tuple[Chapter, ...] = ()

    @property
    def news(self) -> tuple[str, ...]:
        return tuple(line.text for each in self.chapters for line in each.lines if line.news)

    def stored(self) -> dict[str, Any]:
        """Without the keys by which its lines were changed, since now they never will be."""
        keys = {"chapters": {"__all__": {"lines": {"__all__": {"lever", "question"}}}}}
        return self.model_dump(mode="json", exclude_defaults=True, exclude=keys)


def report_of(house: Household, course: Course) -> FullReport:
    before, after = house.sheet, course.sheet
    figures = [
        ("Age", house.age, house.age + (not course.dies)),
        ("Glory", house.glory, course.glory),
        ("Chips", house.chips, course.chips),
        (MONEY, house.money, course.money),
        ("Reputation", house.reputation, course.reputation),
        *(
            (name, before.score(name), after.score(name))
            for old, new in zip(before.stats, after.stats, strict=True)
            if old != new
            for name in new.names
        ),
    ]
    shifts = tuple(
        Shift(name=name, before=old, after=new) for name, old, new in figures if old != new
    )
    return FullReport(who=house.head.name, shifts=shifts, chapters=course.chapters)
