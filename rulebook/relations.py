"""What one person is to another, in words."""

from collections.abc import Iterable, Mapping

from rulebook.kinship import Family, Marriage, Person, ancestors

# For a man and for a woman. Anyone else takes the word on the left.
_GENDERED = {
    "parent": ("father", "mother"),
    "child": ("son", "daughter"),
    "sibling": ("brother", "sister"),
    "spouse": ("husband", "wife"),
    "parent's sibling": ("uncle", "aunt"),
    "sibling's child": ("nephew", "niece"),
}
_ORDINALS = ("", "second ", "third ")
_REMOVES = ("", " once removed", " twice removed")


def relations(people: Iterable[Person], marriages: Iterable[Marriage], of: int) -> dict[int, str]:
    """What each relative is to one person, such as "half-sister". Strangers are left out."""
    known = Family.of(people, marriages)
    family = known.people
    spouses: dict[int, set[int]] = {each: set() for each in family}
    for marriage in known.marriages:
        spouses[marriage.first].add(marriage.second)
        spouses[marriage.second].add(marriage.first)
    person = family[of]
    line = _line(person, family)
    names = {
        other.id: _word("spouse", other)
        if other.id in spouses[of]
        else _by_blood(person, line, other, family) or _by_marriage(person, other, family, spouses)
        for other in family.values()
        if other is not person
    }
    return {other: name for other, name in names.items() if name}


def _line(person: Person, family: Mapping[int, Person]) -> dict[int, int]:
    return {person.id: 0} | ancestors(person, family)


def _by_blood(
    person: Person, line: Mapping[int, int], other: Person, family: Mapping[int, Person]
) -> str:
    ways = [(line[each], down) for each, down in _line(other, family).items() if each in line]
    if not ways:
        return ""
    # Generations up to the nearest shared ancestor, and down again. Direct descent comes first.
    match min(ways, key=lambda way: (min(way) > 0, sum(way), way)):
        case up, 0:
            return _grand(up) + _word("parent", other)
        case 0, down:
            return _grand(down) + _word("child", other)
        case 1, 1:
            # With a parent unknown, they may well share both.
            half = len({*person.parents, *other.parents}) > 2 and all(
                len(each.parents) == 2 for each in (person, other)
            )
            return ("half-" if half else "") + _word("sibling", other)
        case up, 1:
            return _sideways("parent's sibling", up - 1, other)
        case 1, down:
            return _sideways("sibling's child", down - 1, other)
        case way:
            return _cousin(min(way) - 2, max(way) - min(way))


def _by_marriage(
    person: Person, other: Person, family: Mapping[int, Person], spouses: Mapping[int, set[int]]
) -> str:
    mine, theirs = ([family[each] for each in spouses[one.id]] for one in (person, other))
    if spouses[other.id].intersection(person.parents):
        return "step" + _word("parent", other)
    if spouses[person.id].intersection(other.parents):
        return "step" + _word("child", other)
    if any(other.id in spouse.parents for spouse in mine):
        return _word("parent", other) + "-in-law"
    if any(person.id in spouse.parents for spouse in theirs):
        return _word("child", other) + "-in-law"
    if any(_siblings(other, each) for each in mine) or any(_siblings(person, e) for e in theirs):
        return _word("sibling", other) + "-in-law"
    if any(spouses[parent].intersection(other.parents) for parent in person.parents):
        return "step" + _word("sibling", other)
    return ""


def _siblings(one: Person, other: Person) -> bool:
    return not set(one.parents).isdisjoint(other.parents)


def _word(plain: str, person: Person) -> str:
    man, woman = _GENDERED[plain]
    return {"man": man, "woman": woman}.get(person.gender, plain)


def _grand(generations: int) -> str:
    return "great-" * (generations - 2) + "grand" if generations > 1 else ""


def _sideways(plain: str, generations: int, person: Person) -> str:
    word = _word(plain, person)
    if word != plain:
        return "great-" * (generations - 1) + word
    # "Grandparent's sibling" and "sibling's grandchild", since English has no single word.
    grand = _grand(generations)
    return plain.replace("parent", f"{grand}parent").replace("child", f"{grand}child")


def _cousin(degree: int, removes: int) -> str:
    if degree >= len(_ORDINALS) or removes >= len(_REMOVES):
        return "distant cousin"
    return f"{_ORDINALS[degree]}cousin{_REMOVES[removes]}"
