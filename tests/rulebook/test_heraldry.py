import json
import re
from itertools import product
from xml.etree import ElementTree

import pytest

from rulebook import Refusal
from rulebook.heraldry import CHARGES, DIVISIONS, Arms, default_arms, shield_svg

METALS = {"or", "argent"}


@pytest.mark.parametrize(
    ("arms", "blazon"),
    [
        (Arms("gules"), "Gules"),
        (Arms("azure", charge="bend", tincture="or"), "Azure, a bend Or"),
        (Arms("or", charge="eagle", tincture="sable"), "Or, an eagle displayed sable"),
        (Arms("or", "quarterly", "gules"), "Quarterly Or and gules"),
        (Arms("argent", "barry", "azure"), "Barry of six argent and azure"),
        (
            Arms("azure", charge="fleur-de-lis", tincture="or", number=3),
            "Azure, three fleurs-de-lis Or",
        ),
        (
            Arms("azure", "per pale", "gules", "lion", "argent", 3),
            "Per pale azure and gules, three lions rampant argent",
        ),
        (
            Arms("or", "per fess", "vert", "cross", "counterchanged"),
            "Per fess Or and vert, a cross counterchanged",
        ),
    ],
)
def test_blazon(arms, blazon):
    assert arms.blazon == blazon


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({}, "isn't a coat of arms"),
        ({"field": "or", "motto": "Onward"}, "isn't a coat of arms"),
        ({"field": "pink"}, "“pink” isn't one"),
        ({"field": ["or"]}, "Choose a tincture for the field"),
        ({"field": "or", "division": "per pale"}, "Choose a second tincture"),
        ({"field": "or", "division": "per pale", "second": "or"}, "two different"),
        ({"field": "or", "charge": "teapot", "tincture": "gules"}, "Choose a charge"),
        ({"field": "or", "charge": "lion"}, "tincture for the charge"),
        ({"field": "or", "charge": "lion", "tincture": "or"}, "wouldn't show"),
        ({"field": "or", "charge": "lion", "tincture": "counterchanged"}, "Only a divided field"),
        ({"field": "or", "charge": "fess", "tincture": "vert", "number": 3}, "one ordinary"),
        ({"field": "or", "charge": "lion", "tincture": "vert", "number": 2}, "one or three"),
    ],
)
def test_impossible_arms_are_refused(data, reason):
    with pytest.raises(Refusal, match=reason):
        Arms.from_json(data)


def test_a_forms_spare_values_are_dropped():
    assert Arms.of("or", "", "gules", "", "vert", 3) == Arms("or")
    assert Arms.of("or", "", "or", "fess", "vert", 3).blazon == "Or, a fess vert"


def test_arms_may_break_the_rule_of_tincture_and_know_it():
    assert not Arms("argent", charge="cross", tincture="or").keeps_rule_of_tincture
    assert not Arms("gules", "per pale", "vert", "cup", "counterchanged").keeps_rule_of_tincture
    assert Arms("or", "per pale", "vert", "lion", "gules").keeps_rule_of_tincture


def test_default_arms_are_steady_varied_and_keep_the_rule_of_tincture():
    roll = [default_arms(number) for number in range(1000)]
    assert roll[7] == default_arms(7)
    assert len(set(roll[:50])) > 40
    for arms in roll:
        ground = {each in METALS for each in (arms.field, arms.second) if each}
        if arms.tincture in ("", "counterchanged"):
            assert ground == {True, False}
        else:
            assert ground == {arms.tincture not in METALS}
        assert arms.keeps_rule_of_tincture
        assert Arms.from_json(json.loads(json.dumps(arms.to_json()))) == arms
    assert {arms.charge for arms in roll} == {"", *CHARGES}


def test_every_shield_is_small_plain_and_its_own():
    shields = set()
    designs = list(product(DIVISIONS, CHARGES, ("gules", "counterchanged"), (1, 3)))
    all_arms = {Arms.of("or", division, "azure", *charge) for division, *charge in designs}
    for arms in all_arms:
        svg = shield_svg(arms)
        assert len(svg.encode()) < 2500
        elements = list(ElementTree.fromstring(svg).iter())
        tags = {each.tag.partition("}")[2] for each in elements}
        assert tags <= {"svg", "title", "defs", "clipPath", "g", "path", "use"}
        assert "style" not in svg
        assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) <= {e.get("id") for e in elements}
        shields.add(svg.replace(arms.blazon, ""))
    assert len(shields) == len(all_arms)


def test_shields_can_share_a_page():
    shapes = {}
    for number in range(300):
        for element in ElementTree.fromstring(shield_svg(default_arms(number))).iter():
            if name := element.get("id"):
                shape = ElementTree.tostring(element)
                assert shapes.setdefault(name, shape) == shape
