"""Spouses and children who aren't in the campaign yet."""

from rulebook.creation.names import GENDERS, names_for
from rulebook.winter.figures import Family
from rulebook.winter.household import Member, Newcomer
from rulebook.winter.passage import Passage

MAN, WOMAN = GENDERS


def newborn(passage: Passage, role: Newcomer) -> Member:
    gender = GENDERS[passage.draw(f"gender/{role.name}", len(GENDERS))]
    title = "The daughter’s name" if gender == WOMAN else "The son’s name"
    return Member(role, _name(passage, role, gender, title), 0, gender)


def spouse_for(passage: Passage, role: Newcomer, person: Member) -> Member:
    gender = MAN if person.gender == WOMAN else WOMAN
    oldest = passage.figures.family.oldest_spouse
    age = min(person.age or oldest, oldest)
    return Member(role, _name(passage, role, gender, "The spouse’s name"), age, gender)


def mother_among(family: Family, person: Member, spouse: Member) -> Member | None:
    """Which of a couple can bear a child. Where either might, it is a spouse who is no knight."""
    couple = (person, spouse) if spouse.is_knight else (spouse, person)
    if any(each.age is not None and each.age < family.grown_at for each in couple):
        return None
    women = [each for each in couple if each.gender == WOMAN]
    able = women or [each for each in couple if each.gender != MAN]
    return next((each for each in able if (each.age or 0) <= family.oldest_mother), None)


def _name(passage: Passage, role: Newcomer, gender: str, title: str) -> str:
    names = names_for(gender)
    # One lot for them all, so that twins never share a name.
    first = (passage.draw("name", len(names)) + role) % len(names)
    relatives = (each.person for each in passage.house.relatives)
    kin = filter(None, (passage.head, passage.spouse, *passage.children, *relatives))
    taken = {word for each in kin for word in each.name.split()}
    drawn = next(
        (each for each in names[first:] + names[:first] if each not in taken), names[first]
    )
    return passage.ask(f"name/{role.name}", title, default=drawn).value
