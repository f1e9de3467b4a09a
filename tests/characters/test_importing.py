import json

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.operations.entries import undo
from characters.models import Character, Notes
from characters.operations.awards import award
from characters.operations.checks import set_check
from characters.operations.imports import Arrival, move_in
from characters.operations.stats import add_stat, remove_stat, rename_stat
from characters.queries import sheet_of
from rulebook.checks import Mark
from rulebook.sheet import Kind
from tests.cast import browser_of, marks, now, score, words
from tests.characters.house import ledger
from tests.importers.sheets import BLOCK, gcs

CSV = "Name,Glory,SIZ,Broadsword\nAelle,900,16,14\nCissa,,13,11\nWlencing,40,12,\n"


class Previewed:
    """A preview, and its form as a browser would send it back."""

    def __init__(self, table, actor, source, over=None):
        self.url = table.url("import_over", over.pk) if over else table.url("move_in")
        self.browser = browser_of(actor)
        self.response = self.browser.post(
            self.url, {"file": SimpleUploadedFile("sheet", source.encode())}
        )
        self.form = self.response.context["form"]
        self.sent = {each.name: each.value() for each in self.form if each.value() is not None}
        self.sent |= {"source": self.response.context["text"], "confirmed": "yes"}
        self.sent |= {"seen": json.dumps(self.form.held)} if over else {"shown": 0}

    def confirm(self, answers=None):
        """`answers` go by a field's label, or else its name."""
        named = {each.label: each.name for each in self.form}
        named = {box.label: box.field for box in self.form.boxes(0)} | named
        changed = {named.get(label, label): value for label, value in (answers or {}).items()}
        sent = {name: value for name, value in (self.sent | changed).items() if value is not False}
        return self.browser.post(self.url, sent)


def newest():
    return Character.objects.latest("pk")


def stats(character):
    return {stat._replace(id=0) for stat in sheet_of(character).stats}


def test_a_preview_asks_and_stores_nothing_until_it_is_answered(fifth):
    before = fifth.latest()
    preview = Previewed(fifth, fifth.player, BLOCK)
    for text in ("Not read Modest (sometimes)", "Hunting 8 Hunting 11", "Could it be Sword?"):
        assert text in words(preview.response)
    assert "Say which is right" in words(preview.confirm())
    assert "both 19 and 12" in words(
        preview.confirm({"Hunting": 1, "What is Broadsword?": "is:Sword"})
    )
    refused = preview.confirm({"Hunting": 1, "SIZ": 100})
    assert 'value="100"' in refused.text
    assert fifth.latest() == before


def test_a_player_brings_in_their_own_knight_as_corrected(fifth):
    answers = {
        "Hunting": 1,
        "What is Broadsword?": "is:Axe",
        "SIZ": 12,
        "Falconry": "",
        "role": "npc",
    }
    Previewed(fifth, fifth.player, BLOCK).confirm(answers | {"seat_id": fifth.other.seat.pk})
    knight = newest()
    assert (knight.seat, knight.is_knight, knight.glory) == (fifth.player.seat, True, 2340)
    given = {"SIZ": 12, "Hunting": 11, "Axe": 12, "Merciful": 6, "Wanderlust": 11, "Sword": 19}
    usual = {"Falconry": 3, "Awareness": 5}
    assert {name: score(knight, name) for name in given | usual} == given | usual
    assert not {"Chirurgery", "Hate (Saxons)", "Broadsword"} & set(sheet_of(knight).names())
    undo(fifth.gm, fifth.latest())
    assert not now(knight).present


def test_a_missing_attribute_is_asked_for(fifth):
    preview = Previewed(fifth, fifth.gm, "Enid\nSIZ 9 DEX 9 STR 9 APP 18\nProud (Wales) +2")
    assert "Enid has no CON" in words(preview.confirm({"usual": False}))
    preview.confirm({"usual": False, "score-CON": 8})
    assert (score(newest(), "CON"), score(newest(), "Proud (Wales)")) == (8, 2)


def test_a_trait_takes_the_name_that_the_edition_has(sixth):
    Previewed(sixth, sixth.gm, "Enid\nPious 16, Folk Lore 9, Pious (Relics) +2").confirm()
    names = ("Spiritual", "Worldly", "Folklore", "Spiritual (Relics)")
    assert [score(newest(), name) for name in names] == [16, 4, 9, 2]


def test_a_gm_brings_in_the_ticked_rows_as_secret_npcs(fifth):
    Previewed(fifth, fifth.gm, CSV).confirm({"What is Broadsword?": "is:Sword", "take-2": False})
    npcs = Character.objects.filter(is_knight=False).order_by("pk")
    assert [(each.name, score(each, "Sword")) for each in npcs] == [("Aelle", 14), ("Cissa", 11)]
    assert "Aelle" not in words(browser_of(fifth.player).get(fifth.url("log")))


def test_gcs_keeps_levels_and_what_skills_follow(gurps):
    Previewed(gurps, gurps.player, gcs()).confirm({"What is Broadsword?": "is:Sword"})
    knight = newest()
    assert (score(knight, "Sword"), score(knight, "Honest")) == (15, 10)
    assert Notes.objects.get(character=knight).text == "- Honest 2"
    gurps.set_scores(knight, {"DX": 13})
    assert (score(knight, "Sword"), score(knight, "Stealth")) == (16, 11)


def test_importing_over_a_played_knight_changes_only_scores(gurps):
    cadoc = gurps.cadoc
    award(gurps.gm, [cadoc], "glory", 50)
    set_check(gurps.gm, cadoc, "Sword", Mark(2), None)
    was, before, history = now(cadoc), stats(cadoc), ledger(cadoc)
    text = "Sir Cadoc\nGlory 9000\nST 12, Sword 14, Cowardly 2, Brewing 5"
    preview = Previewed(gurps, gurps.player, text, over=cadoc)
    for shown in ("3 differences", "Sword (was 7)", "Brewing (new)", "the sheet says 9,000"):
        assert shown in words(preview.response)
    preview.confirm()
    assert [score(cadoc, name) for name in ("Sword", "Valorous", "Brewing")] == [14, 18, 5]
    assert (now(cadoc).glory, now(cadoc).chips) == (was.glory, was.chips)
    assert (marks(cadoc), ledger(cadoc)) == ({"Sword": Mark(2)}, history)
    undo(gurps.gm, gurps.latest())
    assert stats(cadoc) == before


def test_a_stale_preview_is_shown_again_and_overwrites_nothing(fifth):
    preview = Previewed(fifth, fifth.player, "Sword 14", over=fifth.cadoc)
    fifth.set_scores(fifth.cadoc, {"Sword": 16})
    assert "Sword (was 16)" in words(preview.confirm())
    assert score(fifth.cadoc, "Sword") == 16


def test_a_player_imports_only_their_own_knight(fifth):
    page = browser_of(fifth.player)
    assert page.post(fifth.url("import_over", fifth.elen.pk), {"source": BLOCK}).status_code == 403
    assert page.get(fifth.url("sheet_text", fifth.npc().pk)).status_code == 404
    assert browser_of(fifth.spectator).get(fifth.url("move_in")).status_code == 403
    kay, own = Arrival("Kay", sheet_of(fifth.cadoc), None, None, {}, []), fifth.player.seat
    for people, how in (
        ([kay], {"seat": fifth.other.seat}),
        ([kay], {"seat": own, "is_knight": False}),
        ([kay, kay], {"seat": own}),
    ):
        with pytest.raises(PermissionDenied):
            move_in(fifth.player, people, **how)


def test_a_refused_paste_is_kept_with_its_cause(fifth):
    response = browser_of(fifth.gm).post(fifth.url("move_in"), {"source": "Eggs <b>12</b>"})
    assert response.status_code == 422
    assert "doesn't look like a character sheet" in words(response)
    assert "Eggs &lt;b&gt;12" in response.text


@pytest.mark.parametrize("preset", ["fifth", "sixth", "gurps"])
def test_a_knight_as_text_imports_again_unchanged(request, preset):
    table = request.getfixturevalue(preset)
    cadoc, gm = table.cadoc, table.gm
    table.set_scores(cadoc, {"Cowardly": 23, "Sword": 21, "Hunting": 0})
    add_stat(gm, cadoc, Kind.DIRECTED, "Saxons", -4, base="Merciful")
    add_stat(gm, cadoc, Kind.TRAIT, "Merry", 13, opposite="Dour")
    add_stat(gm, cadoc, Kind.PASSION, "Glory", 17)
    rename_stat(gm, cadoc.stats.get(name="Falconry"), "Hawking")
    remove_stat(gm, cadoc.stats.get(name="Singing"))
    page = browser_of(table.spectator)
    text = page.get(table.url("sheet_text", cadoc.pk), {"download": ""}).text
    assert "\nMerciful (Saxons) -4\n" in text

    Previewed(table, table.other, text).confirm()
    assert stats(newest()) == stats(cadoc)
    assert page.get(table.url("sheet_text", newest().pk), {"download": ""}).text == text
    assert "No score differs" in words(Previewed(table, gm, text, over=cadoc).response)
