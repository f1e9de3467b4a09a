"""Spouses and children who aren't in the campaign yet."""

from rulebook.creation.names import GENDERS, names_for
from rulebook.winter.figures import Family
from rulebook.winter.household import Member, Newcomer
from rulebook.winter.passage import Passage

MAN, WOMAN = GENDERS
OLDEST_SPOUSE = 25
"""However old a knight is, a spouse whom the table brings is no older than this."""


def newborn(passage: Passage, role: Newcomer) -> Member:
    gender = GENDERS[passage.draw(f"gender/{role.name}", len(GENDERS))]
    title = "The daughter’s name" if gender == WOMAN else "The son’s name"
    return Member(role, _name(passage, role, gender, title), 0, gender)


def spouse_for(passage: Passage, role: Newcomer, person: Member) -> Member:
    gender = MAN if person.gender == WOMAN else WOMAN
    age = min(person.age or OLDEST_SPOUSE, OLDEST_SPOUSE)
    return Member(role, _name(passage, role, gender, "The spouse’s name"), age, gender)


def mother_among(family: Family, person: Member, spouse: Member) -> Member | None:
    """Which of a couple can bear a child. Where either might, it is the spouse."""
    couple = (spouse, person)
    if any(each.age is not None and each.age < family.grown_at for each in couple):
        return None
    women = [each for each in couple if each.gender == WOMAN]
    mother = next(iter(women or [each for each in couple if each.gender != MAN]), None)
    return mother if mother and (mother.age or 0) <= family.oldest_mother else None


def _name(passage: Passage, role: Newcomer, gender: str, title: str) -> str:
    names = names_for(gender)
    # One lot for them all, so that twins never share a name.
    drawn = names[(passage.draw("name", len(names)) + role) % len(names)]
    return passage.ask(f"name/{role.name}", title, default=drawn).value
