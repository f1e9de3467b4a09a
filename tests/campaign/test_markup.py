"""Markup is planted in every text field, and stays text on every page."""

import re

from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Seat, User
from tests.benchmark.world import World
from tests.campaign.walks.junk import MARKUP, is_live_markup
from tests.campaign.walks.tour import a_world, browsers_in, carry_out, is_prose, rehearse, tour
from tests.cast import browser_of

INLINE = re.compile(
    r"<script(?![^>]*\b(src=|type=\"application/json))|<style|=\"javascript:"
    r"|<[a-z][^>]*\s(on[a-z]+|style|hx-on[\w:-]*)=\""
)


def with_markup(ask, browser):
    """The request, with markup in each text field that will take it."""
    if ask.method == "get":
        return ask
    for name, field in rehearse(ask.send, browser).fields.items():
        if is_prose(field) and "password" not in name:
            marked = ask.saying({name: f"{ask.fields.get(name, '')}{MARKUP}"})
            if rehearse(marked.send, browser).status == ask.row.status:
                ask = marked
    return ask


def faults_on(outcome):
    if is_live_markup(outcome):
        yield "markup is live"
    if outcome.response.get("Content-Type", "").startswith("text/html"):
        yield from (f"it has {found[0]}" for found in INLINE.finditer(outcome.text))
    if "default-src 'self'" not in outcome.response.get("Content-Security-Policy", ""):
        yield "it has no policy"


def test_users_text_stays_text(db, monkeypatch):
    monkeypatch.setattr(World, "name", lambda world, of: f"{of} {next(world._serials)}{MARKUP}")
    monkeypatch.setattr("tests.benchmark.world.STORY", f"The ford ran high.{MARKUP}")
    world = a_world()
    browsers, faults, showing, pages = browsers_in(world), [], set(), []
    User.objects.filter(pk=world.guest.pk).update(username=f"Guest{MARKUP}")
    world.guest.refresh_from_db()
    Seat.objects.filter(pk=world.gm.seat.pk).update(name=f"Gwen{MARKUP}")
    Campaign.objects.update(name=f"Salisbury{MARKUP}")
    # What is planted must still be there for the later pages to show.
    monkeypatch.setattr(World, "tidy", lambda world: None)

    def look(label, outcome):
        faults.extend(f"{label}: {fault}" for fault in faults_on(outcome))
        if "&lt;x-y" in outcome.text:
            showing.add(label.split()[0])

    for ask in tour(world):
        browser = browsers[ask.row.by]
        look(str(ask), carry_out(with_markup(ask, browser), browser))
        if ask.method == "get" and ask.row.by != "guest":
            pages.append(ask)
    for ask in {ask.path: ask for ask in pages}.values():
        look(f"{ask}, at the end", rehearse(ask.send, browsers["gm"]))
    for before in range(world.campaign.last_entry + 1, 0, -30):
        log = reverse("log", args=[world.id], query={"before": before})
        look("log", rehearse(lambda browser, log=log: browser.get(log), browsers["gm"]))
    asked = {"after": world.campaign.last_entry - 150}
    stream = browsers["gm"].get(reverse("stream", args=[world.id]), asked).getvalue()
    assert (b"&lt;x-y" in stream, b"<x-y" in stream) == (True, False)
    assert not faults, "\n".join(faults)
    assert {"roll", "sheet", "log", "family", "book", "fight", "winter", "join"} <= showing


def test_every_answer_has_a_careful_hosts_headers(fifth):
    page = browser_of(fifth.player)
    answers = [page.get(fifth.url("table")), page.get("/nowhere/"), Client().get(reverse("home"))]
    for answer in answers:
        assert set(answer["Content-Security-Policy"].split("; ")) == {
            "default-src 'self'",
            "img-src 'self' data:",
            "object-src 'none'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
        }
        assert answer["X-Frame-Options"] == "DENY"
        assert answer["X-Content-Type-Options"] == "nosniff"
        assert answer["Referrer-Policy"] == "same-origin"
        assert answer["Cache-Control"] == "no-store"
