import pytest

from rulebook import Refusal
from rulebook.kinship import Marriage, Person, verify_kinship

CADOC = Person(1, "Cadoc", 460, 495)
ELEN = Person(2, "Elen", 465)
NEST = Person(3, "Nest", 486, parents=(1, 2))
HOUSE = [CADOC, ELEN, NEST]


def idris(*life, parents=()):
    return Person(4, "Idris", *life, parents=parents)


@pytest.mark.parametrize(
    ("people", "reason"),
    [
        ([idris(parents=(4,))], "Idris their own ancestor"),
        ([Person(1, "Cadoc", parents=(4,)), idris(parents=(3,))], "their own ancestor"),
        ([idris(459, parents=(1,))], "Idris can't be born in 459 and descend from Cadoc"),
        ([idris(465, parents=(1, 2))], "descend from Elen, who was born in 465"),
        ([idris(None, 450, parents=(1,))], "Idris can't die in 450"),
        ([Person(3, "Nest", parents=(1,)), idris(455, parents=(3,))], "descend from Cadoc"),
        ([idris(497, parents=(1,))], "born in 497 to Cadoc, who died in 495"),
        ([Person(2, "Elen", 465, 495), idris(496, parents=(1, 2))], "both parents had died"),
        ([idris(480, 479)], "die in 479, before being born in 480"),
        ([idris(parents=(1, 2, 3))], "at most two parents"),
        ([idris(parents=(1, 1))], "two different people"),
        ([idris(parents=(9,))], "isn't among these people"),
    ],
)
def test_impossible_descent_is_refused(people, reason):
    with pytest.raises(Refusal, match=reason):
        verify_kinship([*HOUSE, *people])


@pytest.mark.parametrize(
    ("marriage", "reason"),
    [
        (Marriage(1, 1), "Cadoc can't marry themselves"),
        (Marriage(1, 3), "Nest can't marry Cadoc, who is their ancestor"),
        (Marriage(4, 2, 530), "Idris can't marry Elen, who is their ancestor"),
        (Marriage(1, 2, 464), "Elen can't marry in 464, before being born in 465"),
        (Marriage(2, 1, 496), "Cadoc can't marry in 496, after dying in 495"),
        (Marriage(1, 5), "Olwen was born in 500, and can't marry Cadoc, who died in 495"),
        (Marriage(1, 9), "isn't among these people"),
    ],
)
def test_an_impossible_marriage_is_refused(marriage, reason):
    with pytest.raises(Refusal, match=reason):
        verify_kinship([*HOUSE, idris(506, parents=(3,)), Person(5, "Olwen", 500)], [marriage])


def test_a_posthumous_child_a_deathbed_wedding_and_a_remarriage_are_possible():
    people = [*HOUSE, idris(496, 496, parents=(1, 2)), Person(5, "Olwen")]
    verify_kinship(people, [Marriage(1, 2, 495), Marriage(2, 5, 497)])


def test_a_long_line_is_no_trouble():
    verify_kinship(Person(n, "Heir", parents=(n - 1,) if n else ()) for n in range(3000))
