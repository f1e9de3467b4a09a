import pytest

from rulebook.creation.names import names_for
from rulebook.glory import Level
from rulebook.presets import FIFTH, GURPS, SIXTH
from rulebook.rules import Rules
from rulebook.sheet import Sheet
from rulebook.winter.account import Record, Thrown
from rulebook.winter.course import pass_winter
from rulebook.winter.effects import Arrival, Death, LastBirth, ManorGained, Wedding
from rulebook.winter.figures import Step
from rulebook.winter.household import Carried, Household, Member, Newcomer, Relative
from tests.rulebook.table import sheet_of
from tests.rulebook.winter.houses import CADOC, ENID, POUND, did, told, winter

CHILD = Newcomer.CHILD
ELEN = Member(1, "Elen", 21, "woman", is_knight=True)
GERAINT = Member(2, "Geraint", 21, "man")
MERCIFUL = {"winter.family.mothers_die": False, "winter.family.children_die": False}


def courted(preset, dice, suit="marry", **house):
    return winter(preset, [Step.MARRIAGE], {"Courtesy": 3} | dice, {"Marriage/suit": suit}, **house)


def born(preset, dice, choices=None, **house):
    return winter(preset, [Step.CHILDBIRTH], dice, choices, **{"spouse": ENID} | house)


def toll(course):
    return len(did(course, Arrival)), {death.person for death in did(course, Death)}


@pytest.mark.parametrize(
    ("faces", "manors", "pounds", "glory"),
    [
        ((1, 4), 0, 8, 10),
        ((5, 7), 1, 2, 25),
        ((8, 17), 1, 5, 50),
        ((18, 19), 2, 8, 100),
        ((20,), 2, 8, 250),
    ],
)
def test_the_marriage_table(faces, manors, pounds, glory):
    for face in faces:
        course = courted(FIFTH, {"marriage": face, "dowry": 2})
        assert did(course, Wedding) == [Wedding(1, Newcomer.SPOUSE)]
        gained = len(did(course, ManorGained)), course.money, course.glory - 1000
        assert gained == (manors, pounds * POUND, glory)


def test_a_suit_needs_courtesy_and_each_year_waited_adds_1():
    assert not did(courted(FIFTH, {"Courtesy": 4}), Wedding)
    waited = courted(FIFTH, {}, "wait", carried=Carried(years_waited=1)).carried
    course = courted(FIFTH, {"marriage": 18, "dowry": 2}, carried=waited)
    assert (waited.years_waited, course.glory, course.carried.years_waited) == (2, 1250, 0)


def test_a_suitor_whose_sheet_has_no_courtesy_goes_straight_to_the_table():
    assert courted(FIFTH, {}, sheet=Sheet([])).awaited.label == "marriage"


def test_in_gurps_a_marriage_brings_no_money():
    course = courted(GURPS, {"marriage": 10})
    assert (course.awaited, course.glory, course.money) == (None, 1050, 0)


def test_the_married_do_not_court():
    assert courted(FIFTH, {}, married=True).questions == {}


@pytest.mark.parametrize(
    ("face", "children", "dead"),
    [
        (1, 0, set()),
        (10, 0, set()),
        (11, 1, {2, CHILD}),
        (12, 1, {2}),
        (13, 2, set()),
        (14, 1, set()),
        (20, 1, set()),
    ],
)
def test_childbirth_in_5th(face, children, dead):
    assert toll(born(FIFTH, {"childbirth": face})) == (children, dead)
    spared = born(FIFTH, {"childbirth": face}, rules=Rules.of(FIFTH, MERCIFUL))
    assert toll(spared) == (children, set())
    assert ("A hard birth" in str(told(spared))) == bool(dead)


@pytest.mark.parametrize(
    ("con", "face", "children", "dead", "last"),
    [
        *((12, 0, 1, set(), False), (14, 0, 0, set(), False)),
        *((13, 4, 2, set(), False), (13, 5, 1, set(), False)),
        *((20, 2, 1, {2, CHILD}, False), (20, 3, 1, {2}, False), (20, 4, 1, {2}, False)),
        *((20, 5, 1, set(), True), (20, 6, 1, {CHILD}, True)),
    ],
)
def test_conception_in_6th_is_against_13_if_the_mother_has_no_con(con, face, children, dead, last):
    course = born(SIXTH, {"CON": con, "childbirth": face})
    assert (*toll(course), bool(did(course, LastBirth))) == (children, dead, last)


def test_the_head_of_a_house_conceives_against_her_own_con_or_13_if_she_has_no_sheet():
    couple = {"head": ELEN, "spouse": GERAINT}
    assert "against CON 15" in told(born(SIXTH, {"CON": 19}, **couple))[-1]
    assert "against CON 13" in told(born(SIXTH, {"CON": 19}, sheet=Sheet([]), **couple))[-1]


def test_an_age_that_is_kept_from_the_players_does_not_bear_on_conception():
    course = born(SIXTH, {"CON": 19}, spouse=ENID._replace(age=None))
    assert told(course)[-1].endswith("a failure against CON 13]")


@pytest.mark.parametrize(("head", "mother"), [(ELEN, "Elen"), (CADOC, "Morgan")])
def test_a_spouse_whose_gender_is_unsaid_is_the_mother_unless_the_knight_is_a_woman(head, mother):
    course = born(FIFTH, {}, head=head, spouse=Member(2, "Morgan", 21))
    assert course.questions["Childbirth/hope"].hint.startswith(f"{mother} would be the mother")


def test_conception_is_harder_after_a_birth_and_after_35():
    course = born(SIXTH, {"CON": 7}, spouse=ENID._replace(age=37, health=18), recent_birth=True)
    assert "a failure against CON 18, −10 after last year’s birth, −2 for age" in told(course)[-1]


@pytest.mark.parametrize(
    "spouse", [ENID._replace(barren=True), ENID._replace(age=51), GERAINT, None]
)
def test_no_die_is_rolled_where_there_can_be_no_birth(spouse):
    assert toll(born(FIFTH, {}, spouse=spouse)) == (0, set())


def test_childbirth_waits_for_the_gm_before_it_kills_a_knight_and_in_gurps_takes_the_spouse():
    assert born(FIFTH, {"childbirth": 12}, head=ELEN, spouse=GERAINT).awaited.for_gm
    assert toll(born(GURPS, {"childbirth": 12}, head=ELEN, spouse=GERAINT)) == (1, {2})
    assert toll(born(GURPS, {"childbirth": 12})) == (1, {ENID.id})


def test_one_who_has_died_in_a_spouses_winter_is_offered_no_more_choices():
    def choices_ahead(verdict):
        common = {"year": 485, "sheet": sheet_of(GURPS), "rewarded": Level(1, 1000)}
        his = Household(head=CADOC, age=40, married=True, **common)
        hers = Household(head=ELEN._replace(id=2), age=21, married=True, spouse=CADOC, **common)
        fatal = {"Childbirth/birth/1d20": Thrown((12,), 0)}
        partner = hers, Record(fatal, {"Childbirth/character#1": verdict})
        return len(pass_winter(Rules.of(GURPS), his, Record(), partner).in_time)

    assert (choices_ahead("spared"), choices_ahead("dies")) == (1, 0)


def test_a_knight_dies_in_anothers_winter_only_by_the_gms_word():
    wife = ENID._replace(is_knight=True)
    assert born(FIFTH, {"childbirth": 12}, spouse=wife).awaited.key == "Childbirth/character#2"


@pytest.mark.parametrize(
    ("preset", "age", "face", "fate"),
    [
        *(
            (FIFTH, 14, 2, "dies"),
            (FIFTH, 14, 3, "ill"),
            (FIFTH, 0, 10, "ill"),
            (FIFTH, 0, 11, "thrives"),
        ),
        *(
            (SIXTH, 0, 4, "dies"),
            (SIXTH, 0, 5, "thrives"),
            (SIXTH, 1, 2, "thrives"),
            (SIXTH, 4, 1, "dies"),
        ),
        *((FIFTH, 15, 1, None), (SIXTH, 5, 1, None)),
    ],
)
def test_child_survival(preset, age, face, fate):
    house = {"children": (Member(9, "Nest", age),)}
    course = winter(preset, [Step.SURVIVAL], {"Nest": face}, **house)
    assert fate in told(course)[0] if fate else told(course) == []
    assert bool(did(course, Death)) == (fate == "dies")
    merciful = Rules.of(preset, MERCIFUL)
    assert not did(winter(preset, [Step.SURVIVAL], {"Nest": face}, rules=merciful, **house), Death)


def test_a_child_who_dies_at_birth_has_no_roll_to_survive():
    course = winter(FIFTH, [Step.CHILDBIRTH, Step.SURVIVAL], {"childbirth": 11}, spouse=ENID)
    assert toll(course) == (1, {ENID.id, CHILD})


def test_a_newborn_takes_the_name_that_is_chosen_and_rolls_to_survive():
    steps, dice = [Step.CHILDBIRTH, Step.SURVIVAL], {"childbirth": 14, "Tegid": 1}
    course = winter(FIFTH, steps, dice, {"Childbirth/name/CHILD": "Tegid"}, spouse=ENID)
    assert did(course, Arrival)[0].parents == (CADOC.id, ENID.id)
    assert toll(course) == (1, {CHILD})


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        *(((1, 2), "dies at"), ((3, 7), "Beli marries"), ((8, 12), "is born to Nest and Rhun")),
        *(((13, 15), "goes missing"), ((16, 18), "Nothing befalls"), ((19, 20), "in a scandal")),
    ],
)
def test_a_family_event_falls_on_someone_whom_it_fits(faces, words):
    relatives = (
        Relative(Member(5, "Beli", 19, "man")),
        Relative(Member(6, "Nest", 25, "woman"), True, Member(7, "Rhun", 30, "man")),
    )
    for face in faces:
        course = winter(FIFTH, [Step.KIN], {"family event": face}, relatives=relatives)
        assert words in told(course)[-1]


def test_an_infant_neither_marries_nor_strays_nor_dies_where_children_are_safe():
    house = {"relatives": (Relative(Member(5, "Beli", 3)),), "rules": Rules.of(FIFTH, MERCIFUL)}
    for face in (1, 3, 13, 19):
        course = winter(FIFTH, [Step.KIN], {"family event": face}, **house)
        assert (did(course, object), "fits nobody" in told(course)[0]) == ([], True)


def test_a_birth_does_not_fall_on_kin_who_can_bear_no_more():
    relatives = (Relative(GERAINT._replace(id=5), True, ENID._replace(barren=True)),)
    assert did(winter(FIFTH, [Step.KIN], {"family event": 8}, relatives=relatives), Arrival) == []


def test_a_death_can_fall_on_an_infant_but_no_wedding_on_the_married():
    def befalls(face, relative):
        return did(winter(FIFTH, [Step.KIN], {"family event": face}, relatives=(relative,)), object)

    assert befalls(1, Relative(Member(5, "Beli", 3))) == [Death(5)]
    assert befalls(3, Relative(Member(5, "Beli", 30), married=True)) == []


def test_grown_kin_can_die_where_children_are_safe():
    house = {"relatives": (Relative(Member(5, "Beli", 16)),), "rules": Rules.of(FIFTH, MERCIFUL)}
    assert did(winter(FIFTH, [Step.KIN], {"family event": 1}, **house), Death) == [Death(5)]


def test_twins_never_share_a_name():
    for seed in range(300):
        first, second = did(born(FIFTH, {"childbirth": 13}, seed=seed), Arrival)
        assert first.person.name != second.person.name


def test_a_newborn_is_not_named_after_a_sister_or_a_brother():
    def newborn(*children):
        house = {"married": True, "spouse": ENID, "children": children}
        return did(winter(FIFTH, [Step.CHILDBIRTH], {"childbirth": 14}, **house), Arrival)[0].person

    assert newborn(newborn()._replace(id=9)).name != newborn().name


def test_a_daughters_name_is_asked_for_a_girl_and_a_sons_for_a_boy():
    courses = (born(FIFTH, {"childbirth": 14}, seed=seed) for seed in range(8))
    assert {
        (did(each, Arrival)[0].person.gender, each.questions["Childbirth/name/CHILD"].title)
        for each in courses
    } == {("woman", "The daughter’s name"), ("man", "The son’s name")}


def test_the_one_name_that_nobody_in_the_house_bears_is_found():
    first, *others = names_for("woman")
    daughters = tuple(Member(9 + n, name, 3) for n, name in enumerate(others))
    course = courted(GURPS, {"marriage": 1}, children=daughters)
    assert did(course, Arrival)[0].person.name == first
