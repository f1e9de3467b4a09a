"""Every form that edits something, opened twice and saved twice, as a browser would send it."""

from dataclasses import dataclass
from html.parser import HTMLParser

import pytest

from characters.holdings import holdings_of
from characters.models import Horse, Item, Manor, Marriage, Notes
from characters.operations.fates import retire
from characters.operations.holdings import acquire
from characters.operations.papers import bear_arms
from chronicle.models import Addition
from chronicle.operations import add_to_chronicle
from rulebook.heraldry import Arms
from tests.cast import browser_of, words
from tests.characters.house import spouse
from tests.rolls.fighting import Fray


class Inputs(HTMLParser):
    """What a page's forms would send if nothing were touched."""

    def __init__(self, response):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and attrs.get("type") in ("checkbox", "radio"):
            ticked = self.values.setdefault(attrs["name"], [])
            ticked += [attrs.get("value", "on")] * ("checked" in attrs)
        elif tag == "input" and "name" in attrs:
            self.values[attrs["name"]] = attrs.get("value", "")
        elif tag in ("select", "textarea"):
            self.open = tag, attrs["name"]
        elif (
            tag == "option"
            and self.open
            and ("selected" in attrs or self.open[1] not in self.values)
        ):
            self.values[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


class Editor:
    def __init__(self, table, url):
        self.page, self.url = browser_of(table.gm), url
        self.shows = Inputs(self.page.get(url)).values

    def save(self, changes=()):
        response = self.page.post(self.url, self.shows | dict(changes))
        if response.status_code == 422:
            self.shows = Inputs(response).values
        return response


def of_cadoc(name, *args):
    return lambda table: table.url(name, table.cadoc.pk, *args)


def holding(kind, model, place=0):
    def url(table):
        acquire(table.gm, table.cadoc, Manor, {"name": "Tisbury", "income": 240})
        return table.url("alter", table.cadoc.pk, kind, holdings_of(model, table.cadoc)[place].pk)

    return url


def stat(table):
    return table.url("rename_stat", table.cadoc.pk, table.cadoc.stats.get(name="Chaste").pk)


def marriage(table):
    spouse(table.gm, table.cadoc, year=480)
    return table.url("change_marriage", table.cadoc.pk, Marriage.objects.get().pk)


def kinswoman(table):
    return table.url("edit", spouse(table.gm, table.cadoc).pk)


def arms(table):
    bear_arms(table.gm, table.cadoc, Arms("gules", charge="fess", tincture="or"))
    return table.url("arms", table.cadoc.pk)


def addition(table):
    add_to_chronicle(table.gm, 485, "It rained.\nAll year.")
    return table.url("rewrite", Addition.objects.get().pk)


def adventure(table):
    return table.url("edit_adventure", table.adventure().pk)


def seat(table):
    return table.url("edit_seat", table.player.seat.pk)


def stance(table):
    return Fray(table, copies=2).url("stance", 0)


def house_rule(key):
    return lambda table: table.url("change_house_rule", key)


@dataclass
class Case:
    url: object
    field: str
    first: str
    second: str
    told: str
    another: dict
    """A change to some other field."""


SHEET = of_cadoc("edit")
CASES = {
    "score": Case(SHEET, "score:Sword", "15", "11", "Sword is now 15", {"score:Lance": "12"}),
    "detail": Case(SHEET, "lord", "Roderick", "Uther", "Lord is now “Roderick”", {"age": "30"}),
    "kin": Case(kinswoman, "name", "Ann", "Wen", "Name is now “Ann”", {"homeland": "Kent"}),
    "stat": Case(stat, "name", "Pure", "Cold", "Name is now “Pure”", {"opposite": "Wanton"}),
    "notes": Case(of_cadoc("write_notes", 0), "text", "Hawks", "Hounds", "now reads: Hawks", {}),
    "GM's notes": Case(of_cadoc("write_notes", 1), "text", "Spy", "Fool", "now reads: Spy", {}),
    "marriage": Case(marriage, "year", "481", "482", "Married is now “481”", {"ended": "484"}),
    "horse": Case(holding("horse", Horse), "name", "Ash", "Elm", "now “Ash”", {"note": "Lame"}),
    "manor": Case(holding("manor", Manor), "income", "£7", "£8", "now “£7”", {"name": "Ham"}),
    "item": Case(holding("weapon", Item), "note", "Bent", "Keen", "now “Bent”", {"name": "Biter"}),
    "arms": Case(arms, "field", "vert", "azure", "now “Vert (green)”", {"tincture": "argent"}),
    "chronicle": Case(addition, "text", "Snow.", "Hail.", "now reads: Snow.", {"title": "Rain"}),
    "adventure": Case(adventure, "title", "Boar", "Bear", "Title is now “Boar”", {"party": []}),
    "settings": Case(
        lambda table: table.url("settings"), "name", "Sarum", "Kent", "“Sarum”", {"chips": ["on"]}
    ),
    "seat": Case(seat, "role", "spectator", "gm", "Role is now “Spectator”", {"name": "Percy"}),
    "stance": Case(stance, "share_1", "2", "3", "is now “2”", {"mounted": ["on"]}),
    "house rule": Case(house_rule("start.age"), "value", "18", "30", "this became 18", {}),
    "weapon's rule": Case(
        house_rule("fighting.knacks.Mace"),
        *("its_against_mail", "2", "3", "this became"),
        {"its_is_sword": ["on"]},
    ),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_nobody_overwrites_what_they_have_not_seen(fifth, case):
    url = case.url(fifth)
    first, bystander, rival = (Editor(fifth, url) for _ in range(3))
    first.save({case.field: case.first})
    bystander.save(case.another)
    both = {case.field: case.first, **case.another}
    assert Editor(fifth, url).shows.items() >= both.items()

    refused = rival.save({case.field: case.second})
    assert (refused.status_code, rival.shows[case.field]) == (422, case.second)
    assert case.told in words(refused)
    assert Editor(fifth, url).shows.items() >= both.items()

    rival.save()
    assert Editor(fifth, url).shows.items() >= (both | {case.field: case.second}).items()


def test_a_check_given_meanwhile_is_kept_by_an_old_page_and_contested_by_another_mark(gurps):
    first, bystander, rival = (Editor(gurps, SHEET(gurps)) for _ in range(3))
    first.save({"check:Sword": "2"})
    bystander.save({"lord": "Uther"})
    assert "The check on Sword is now X" in words(rival.save({"check:Sword": "1"}))


def test_a_score_for_a_stat_that_has_been_renamed_is_explained_and_the_rest_can_be_saved(fifth):
    editor = Editor(fifth, SHEET(fifth))
    Editor(fifth, stat(fifth)).save({"name": "Pure"})
    refused = editor.save({"score:Chaste": "16", "lord": "Uther"})
    assert "Chaste has been renamed or removed" in words(refused)
    editor.save()
    assert Editor(fifth, SHEET(fifth)).shows["lord"] == "Uther"


def test_a_browsers_line_ends_are_no_edit(fifth):
    Notes.objects.create(character=fifth.cadoc, audience=0, text="- Hawks\n- Hounds")
    first, second = (Editor(fifth, of_cadoc("write_notes", 0)(fifth)) for _ in range(2))
    first.save({"text": "Sold them all"})
    assert "That changes nothing" in words(second.save())


def test_two_gms_ticking_different_boxes_both_have_their_way(fifth):
    fray = Fray(fifth, copies=2, knights=[fifth.cadoc, fifth.elen])
    first, second = (Editor(fifth, fray.url("pair_off")) for _ in range(2))
    first.save({"against_0": [2, 3]})
    second.save({"against_1": [2]})
    assert (fray[0].against, fray[1].against) == ([2, 3], [2])


def test_a_new_title_leaves_a_knight_who_has_retired_in_the_party(fifth):
    quest = fifth.adventure()
    retire(fifth.gm, fifth.elen)
    Editor(fifth, fifth.url("edit_adventure", quest.pk)).save({"title": "The Boar"})
    assert set(quest.party.all()) == {fifth.cadoc, fifth.elen}
