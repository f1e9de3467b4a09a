import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import ExifTags, Image

from campaign import limits
from campaign.operations.entries import undo
from characters.pictures import avatar_of
from tests.cast import Table, browser_of, now, words


def encoded(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def upload(table, content):
    picture = SimpleUploadedFile("me.png", content, "image/png")
    return browser_of(table.player).post(
        table.url("hang_portrait", table.cadoc.pk), {"picture": picture}
    )


def write(table, actor, text, audience=0):
    url = table.url("write_notes", table.cadoc.pk, audience)
    return browser_of(actor, htmx=True).post(url, {"text": text, "seen": json.dumps({"text": ""})})


def test_notes_are_markdown_and_never_markup(fifth):
    write(
        fifth, fifth.player, "**Bees** <b>x</b> [a](javascript:alert(1)) ![b](//example.org/b.png)"
    )
    page = browser_of(fifth.spectator).get(fifth.url("notes", fifth.cadoc.pk)).text
    assert "<strong>Bees</strong> &lt;b&gt;x" in page
    assert 'href="javascript' not in page
    assert 'src="//example' not in page


def test_two_writers_lose_nothing_of_each_others(fifth):
    write(fifth, fifth.gm, "Keeps bees")
    late = words(write(fifth, fifth.player, "Keeps hounds"))
    assert ("changed while you were editing" in late, "Keeps hounds" in late) == (True, True)
    assert "Keeps bees" in words(browser_of(fifth.player).get(fifth.url("notes", fifth.cadoc.pk)))


def test_a_player_cannot_write_the_gms_notes(fifth):
    assert write(fifth, fifth.player, "Is the true king", audience=1).status_code == 404


def test_arms_are_chosen_blazoned_drawn_and_undone(fifth):
    page = browser_of(fifth.player)
    page.post(
        fifth.url("arms", fifth.cadoc.pk),
        {"field": "gules", "charge": "crescent", "tincture": "or"},
    )
    assert now(fifth.cadoc).coat.blazon.lower() == "gules, a crescent or"
    assert page.get(avatar_of(now(fifth.cadoc)))["Content-Type"] == "image/svg+xml"
    undo(fifth.gm, fifth.latest())
    assert now(fifth.cadoc).coat == fifth.cadoc.coat


def test_a_photograph_is_stood_upright_and_loses_its_exif(fifth):
    photo, exif = Image.new("RGB", (960, 800), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 480, 800))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "12 Acacia Avenue"
    upload(fifth, encoded(photo, "JPEG", exif=exif))
    served = browser_of(fifth.spectator).get(avatar_of(now(fifth.cadoc))).content
    portrait = Image.open(BytesIO(served))
    assert (portrait.format, portrait.size, dict(portrait.getexif())) == ("WEBP", (400, 480), {})
    assert b"Acacia" not in served
    assert portrait.getpixel((390, 10))[0] > 200 > portrait.getpixel((10, 470))[0]


def test_a_portrait_is_for_members_and_comes_back_with_an_undo(fifth):
    upload(fifth, encoded(Image.new("P", (1, 1)), "GIF"))
    url, page = avatar_of(now(fifth.cadoc)), browser_of(fifth.player)
    assert Client().get(url).status_code == 302
    assert browser_of(Table("fifth", "Lothian").gm).get(url).status_code == 404
    page.post(fifth.url("take_down_portrait", fifth.cadoc.pk))
    assert page.get(url).status_code == 404
    undo(fifth.gm, fifth.latest())
    assert page.get(url)["Cache-Control"].startswith("private")


def test_a_portrait_that_someone_else_has_hung_is_not_replaced_unasked(fifth):
    upload(fifth, encoded(Image.new("P", (1, 1)), "GIF"))
    first, page = now(fifth.cadoc).portrait, browser_of(fifth.gm)

    def hang(seen):
        picture = SimpleUploadedFile("red.png", encoded(Image.new("RGB", (9, 9), "red")))
        sent = {"picture": picture, "seen": seen}
        return page.post(fifth.url("hang_portrait", fifth.cadoc.pk), sent)

    late = hang('{"picture": ""}')
    page.post(fifth.url("take_down_portrait", fifth.cadoc.pk), {"hanging": "an older one"})
    assert "Picture is now “another one”" in words(late)
    assert now(fifth.cadoc).portrait == first
    hang(late.context["form"]["seen"].value())
    assert now(fifth.cadoc).portrait not in ("", first)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "isn't a whole"),
        (lambda: encoded(Image.new("RGB", (9, 9)), "TIFF"), "isn't a whole"),
        (lambda: encoded(Image.effect_noise((99, 99), 50))[:999], "isn't a whole"),
        (lambda: encoded(Image.new("1", (8000, 8000))), "million pixels"),
        (lambda: bytes(limits.PICTURE_BYTES + 1), "over 10 MB"),
        (lambda: b"", "empty"),
    ],
)
def test_what_is_no_fit_picture_is_refused_with_the_reason(fifth, content, reason):
    assert reason in words(upload(fifth, content()))
    assert now(fifth.cadoc).portrait == ""
