import pytest

from rulebook.kinship import Marriage, Person
from rulebook.relations import relations

# Each name, with a gender and parents.
HOUSE = {
    "Beli": "man",
    "Cadoc": "man Beli",
    "Olwen": "woman Beli",
    "Elen": "woman",
    "Sabina": "woman",
    "Lucan": "man Sabina",
    "Idris": "man Cadoc Elen",
    "Nest": "woman Cadoc Elen",
    "Wren": "nonbinary Cadoc Elen",
    "Rhun": "man Cadoc Sabina",
    "Madoc": "man Cadoc",
    "Tegau": "woman Olwen",
    "Selyf": "man Tegau",
    "Urban": "man",
    "Flavia": "woman Urban",
    "Justin": "man Urban",
    "Efa": "woman Idris Flavia",
    "Ash": "nonbinary Efa",
}
IDS = {name: number for number, name in enumerate(HOUSE)}
PEOPLE = [
    Person(IDS[name], name, parents=tuple(IDS[each] for each in parents), gender=gender)
    for name, (gender, *parents) in zip(HOUSE, map(str.split, HOUSE.values()), strict=True)
]
COUPLES = [("Cadoc", "Elen"), ("Sabina", "Cadoc"), ("Idris", "Flavia")]
MARRIAGES = [Marriage(IDS[first], IDS[second]) for first, second in COUPLES]


@pytest.mark.parametrize(
    ("whose", "relation", "who"),
    [
        ("Idris", "father", "Cadoc"),
        ("Elen", "daughter", "Nest"),
        ("Elen", "child", "Wren"),
        ("Efa", "grandmother", "Elen"),
        ("Ash", "great-great-grandfather", "Beli"),
        ("Cadoc", "great-grandchild", "Ash"),
        ("Idris", "sister", "Nest"),
        ("Idris", "sibling", "Wren"),
        ("Idris", "half-brother", "Rhun"),
        ("Idris", "brother", "Madoc"),
        ("Idris", "aunt", "Olwen"),
        ("Efa", "great-aunt", "Olwen"),
        ("Efa", "parent's sibling", "Wren"),
        ("Ash", "grandparent's sibling", "Wren"),
        ("Olwen", "nephew", "Idris"),
        ("Olwen", "great-niece", "Efa"),
        ("Nest", "sibling's grandchild", "Ash"),
        ("Idris", "cousin", "Tegau"),
        ("Idris", "cousin once removed", "Selyf"),
        ("Efa", "second cousin", "Selyf"),
        ("Idris", "wife", "Flavia"),
        ("Sabina", "husband", "Cadoc"),
        ("Idris", "stepmother", "Sabina"),
        ("Cadoc", "stepson", "Lucan"),
        ("Nest", "stepbrother", "Lucan"),
        ("Idris", "father-in-law", "Urban"),
        ("Elen", "daughter-in-law", "Flavia"),
        ("Idris", "brother-in-law", "Justin"),
        ("Nest", "sister-in-law", "Flavia"),
        ("Beli", None, "Urban"),
        ("Beli", None, "Beli"),
    ],
)
def test_a_relation_is_named(whose, relation, who):
    assert relations(PEOPLE, MARRIAGES, IDS[whose]).get(IDS[who]) == relation


def test_cousins_who_marry_are_spouses_first():
    wed = Marriage(IDS["Nest"], IDS["Tegau"])
    assert relations(PEOPLE, [wed], IDS["Nest"])[IDS["Tegau"]] == "wife"


def test_no_relation_runs_through_someone_left_out():
    known = [Person(1, "Idris", parents=(9,)), Person(2, "Nest", parents=(9,)), Person(3, "Rhun")]
    assert relations(known, [Marriage(2, 3), Marriage(1, 8)], 1) == {}
