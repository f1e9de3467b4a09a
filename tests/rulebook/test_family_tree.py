from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook import Refusal
from rulebook.family_chart import family_chart
from rulebook.family_tree import family_tree
from rulebook.kinship import Marriage, Person
from tests.rulebook.table import seeded

PHONE = 390 - 2 * 16


def person(number, *parents):
    return Person(number, f"Person {number}", 400 + number, parents=parents)


def ends(tree, line):
    """The boxes that a line joins, found from the geometry alone, as a reader would."""
    (x, y), (end_x, end_y) = line.points[0], line.points[-1]
    (upper,) = (b for b in tree.boxes if b.x < x < b.x + b.width and y == b.y + b.height)
    (lower,) = (b for b in tree.boxes if b.x == end_x and b.y < end_y < b.y + b.height)
    return upper, lower


def read(tree):
    """Each child's parents and each married couple, as the picture tells them."""
    joins = [(line.bond, *ends(tree, line)) for line in tree.lines]
    partner = {lower: upper for bond, upper, lower in joins if bond != "descent"}
    parents = {
        lower.person.id: {upper.person.id, partner.get(upper, upper).person.id}
        for bond, upper, lower in joins
        if bond == "descent"
    }
    return parents, [{a.person.id, b.person.id} for bond, a, b in joins if bond == "marriage"]


def shown(tree):
    return [box.person.id for box in tree.boxes]


def test_someone_with_no_kin_is_one_box():
    tree = family_tree([person(1), person(2)], [], 1)
    assert (shown(tree), tree.lines) == ([1], ())


def test_half_siblings_hang_from_their_own_marriages_in_order():
    people = [person(1), person(2), person(3), person(4, 1, 2), person(5, 1, 3), person(6, 1, 2)]
    tree = family_tree(people, [Marriage(1, 3, 430), Marriage(2, 1, 420)], 4)
    assert shown(tree) == [1, 2, 4, 6, 3, 5]
    assert read(tree) == ({4: {1, 2}, 5: {1, 3}, 6: {1, 2}}, [{1, 2}, {1, 3}])
    assert [box.married for box in tree.boxes if box.spouse] == [420, 430]


def test_half_siblings_on_both_sides_are_shown():
    people = [*map(person, (1, 2, 3, 4)), person(5, 1, 2), person(6, 1, 3), person(7, 2, 4)]
    assert read(family_tree(people, [], 5)) == ({5: {1, 2}, 6: {1, 3}, 7: {2, 4}}, [])


def test_cousins_who_marry_have_their_child_once():
    people = [person(1), person(2, 1), person(3, 1), person(4, 2), person(5, 3), person(6, 4, 5)]
    tree = family_tree(people, [Marriage(4, 5)], 6)
    assert shown(tree) == [1, 2, 4, 5, 6, 3, 5]
    assert [box.person.id for box in tree.boxes if box.again] == [5]


@pytest.mark.parametrize(("focus", "first"), [(0, 0), (1, 0), (4, 2), (7, 4), (8, 4)])
def test_five_generations_are_shown_from_anywhere_in_a_line(focus, first):
    tree = family_tree([person(0), *(person(n, n - 1) for n in range(1, 9))], [], focus)
    assert shown(tree) == list(range(first, first + 5))
    assert (tree.boxes[0].more, tree.boxes[-1].more) == (first > 0, first < 4)


def test_someone_left_out_leaves_no_trace():
    tree = family_tree([person(1), person(3, 1, 2)], [Marriage(1, 2)], 3)
    assert tree.lines == family_tree([person(1), person(3, 1)], [], 3).lines
    assert not any(box.more for box in tree.boxes)


def test_the_focus_must_be_there():
    with pytest.raises(Refusal):
        family_tree([person(1)], [], 2)


@st.composite
def families(draw):
    """Far more tangled than any real house: anyone may have a child with anyone."""
    size = draw(st.integers(2, 30))
    people = [person(0)]
    for number in range(1, size):
        elders = st.integers(max(number - 8, 0), number - 1)
        people.append(person(number, *draw(st.lists(elders, max_size=2, unique=True))))
    anyone = st.integers(0, size - 1)
    couples = draw(st.lists(st.lists(anyone, min_size=2, max_size=2, unique=True), max_size=12))
    years = st.none() | st.integers(400, 450)
    return people, [Marriage(*couple, draw(years)) for couple in couples], draw(anyone)


def extent(box):
    return box.x, box.y, box.x + box.width, box.y + box.height


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


@settings(seeded, max_examples=150)
@given(families())
def test_nothing_overlaps_and_it_fits_a_phone(family):
    tree = family_tree(*family)
    boxes = [extent(box) for box in tree.boxes]
    segments = [(*a, *b) for line in tree.lines for a, b in pairwise(line.points)]
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert not any(overlap(box, segment) for box in boxes for segment in segments)
    assert not any(overlap(*pair) for pair in combinations(segments, 2))
    assert all(
        x >= 0 and y >= 0 and right <= tree.width and foot <= tree.height
        for x, y, right, foot in boxes
    )
    assert tree.width <= PHONE


@settings(seeded, max_examples=150)
@given(families())
def test_the_picture_tells_the_truth_and_leaves_out_no_close_kin(family):
    people, marriages, focus = family
    tree = family_tree(*family)
    parents, couples = read(tree)
    assert all(drawn == set(people[child].parents) for child, drawn in parents.items())
    wed = [{marriage.first, marriage.second} for marriage in marriages]
    assert all(couple in wed and couples.count(couple) == 1 for couple in couples)
    assert all(couple in couples for couple in wed if focus in couple)
    assert any(box.focus for box in tree.boxes)
    elders = {focus, *people[focus].parents}
    for each in people:
        if elders & set(each.parents):
            assert each.id in parents
    assert sorted(box.person.id for box in tree.boxes if not box.again) == sorted(set(shown(tree)))


def test_in_the_chart_a_couple_stands_side_by_side_over_the_middle_of_their_children():
    people = [person(1), person(2), person(3, 1, 2), person(4, 1, 2), person(5, 1, 2)]
    chart = family_chart(family_tree(people, [Marriage(1, 2)], 1))
    father, mother, eldest, middle, youngest = chart.boxes
    assert father.y == mother.y < eldest.y == middle.y == youngest.y
    assert father.x + mother.x == eldest.x + youngest.x == 2 * middle.x


@settings(seeded, max_examples=100)
@given(families())
def test_the_chart_shows_the_same_people_and_no_line_runs_through_anyone(family):
    chart = family_chart(outline := family_tree(*family))
    assert (shown(chart), len(chart.lines)) == (shown(outline), len(outline.lines))
    boxes = [extent(box) for box in chart.boxes]
    segments = [(*min(ends), *max(ends)) for line in chart.lines for ends in pairwise(line.points)]
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert not any(overlap(box, segment) for box in boxes for segment in segments)
    assert all(x >= 0 and right <= chart.width for x, _, right, _ in boxes)
