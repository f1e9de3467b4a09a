"""Every place that is for GMs only has a mark of its own. Then everyone looks everywhere."""

import re

from django.urls import reverse
from django.utils.html import strip_tags

from campaign.access import Shown
from campaign.models import Audience, Role
from campaign.operations.entries import undo
from campaign.operations.seats import invite
from characters.models import Horse, Item, Manor
from characters.operations import holdings, kin, papers
from characters.operations.awards import enter_payment
from characters.operations.kin import Tie
from characters.operations.stats import add_stat
from chronicle.operations import add_to_chronicle
from rolls.facts.calls import Asked, Meeting
from rolls.fights.melee import find_fight
from rolls.operations import adventures, blows, calls, fights, wounds
from rolls.operations.deleting import delete_character
from rolls.operations.reactions import roll_reaction
from rolls.operations.results import note
from rolls.operations.rolling import throw_dice
from rulebook.dice import Dice
from rulebook.sheet import Kind
from tests.campaign.routes import campaign_urls, routes
from tests.campaign.walks.tour import rehearse
from tests.cast import browser_of
from tests.characters.house import amend, child
from winter.operations.marking import mark_household

MARKED = re.compile(r"xyzzy[a-z]+", re.IGNORECASE)


class Secrets:
    """Plants them in a year of play, and keeps the marks."""

    def __init__(self, table):
        self.table, self.gm, self.marks = table, table.gm, set()
        self.adventure = table.adventure()
        self.hidden, self.named = table.npc(self.mark("name")), table.npc("Merlin")
        self.foe = table.npc("The Black Knight")
        self.people = [table.cadoc, self.hidden, self.named]
        self.on_sheets()
        self.at_the_table()
        self.fight = self.in_a_fight()

    def mark(self, place):
        self.marks.add(f"xyzzy{place}")
        return f"Xyzzy{place}"

    def on_sheets(self):
        table, gm, mark = self.table, self.gm, self.mark
        amend(table, self.hidden, description=mark("description"))
        amend(table, self.named, birth_year=430)
        amend(table, self.named, shown=Shown.NAME, lord=mark("lord"), homeland=mark("homeland"))
        for npc in self.hidden, self.named, self.foe:
            add_stat(gm, npc, Kind.SKILL, mark("skill"), 9)
            holdings.acquire(gm, npc, Manor, {"name": mark("manor"), "income": 1})
            holdings.acquire(gm, npc, Item, {"name": mark("item"), "kind": Item.Kind.BELONGING})
            holdings.acquire(gm, npc, Horse, {"name": mark("horse"), "birth_year": 480})
            enter_payment(gm, npc, 5, mark("payment"))
            papers.write_notes(gm, npc, Audience.TABLE, {"text": ("", mark("npcsnotes"))})
        for each in self.people:
            papers.write_notes(gm, each, Audience.GMS, {"text": ("", mark("gmsnotes"))})
            amend(table, each, tags=mark("tag"))
        kin.add_relative(gm, table.cadoc, Tie.PARENT, self.named)
        kin.marry(gm, table.cadoc, wife := table.npc(mark("wife")), 483, with_glory=True)
        child(gm, wife, mark("child"), other_parent=table.cadoc)
        delete_character(gm, table.npc(mark("deleted")))
        mark_household(gm, self.hidden)

    def at_the_table(self):
        table, gm, mark = self.table, self.gm, self.mark
        note(gm, secret := table.roll(table.cadoc, "Sword", secret=True), "Attempted", mark("note"))
        undo(gm, secret, mark("undo"))
        table.roll(self.hidden, mark("skill"), secret=True)
        throw_dice(gm, Dice(1), mark("dice"), secret=True)
        roll_reaction(gm, table.elen, Meeting(npc=mark("reaction")), secret=True)
        wounds.give_wound(gm, self.named, 2, mark("wound"))
        ours = Asked(who="Sir Cadoc", character=table.cadoc.pk, stats=("Sword",))
        his = Asked(who="Merlin", character=self.named.pk, stats=(mark("skill"),), is_knight=False)
        calls.answer_call(table.player, calls.start_contest(gm, ours, his), 0, "Sword")
        add_to_chronicle(gm, 485, mark("annal"), mark("heading"), Audience.GMS)
        add_to_chronicle(gm, 485, "They met [[Merlin]].")
        invite(gm, Role.GM)
        table.campaign.invitations.update(token=mark("invitation"))

    def in_a_fight(self):
        muster = fights.Muster([self.table.cadoc], [self.foe])
        fight = find_fight(self.table.id, fights.start_fight(self.gm, "The ford", muster).number)
        blows.apply_round(self.gm, blows.strike(self.table.player, fight, 0))
        return fight

    def end_the_year(self):
        fights.end_fight(self.gm, self.fight)
        adventures.close_adventure(self.gm, self.adventure, {})
        self.table.pass_winter()

    def addresses(self):
        table, urls = self.table, {reverse("home"), reverse("account")}
        chosen = {"adventure_id": self.adventure.pk, "number": self.fight.number, "tie": "child"}
        for each in self.people:
            for audience in Audience.values:
                about = {"character_id": each.pk, "other_id": self.hidden.pk, "audience": audience}
                urls |= set(campaign_urls(table, **chosen, **about).values())
        last = table.campaign.last_entry
        urls |= {table.url("entry", number) for number in range(1, last + 1)}
        urls |= {f"{table.url('log')}?before={number}" for number in range(last, 0, -15)}
        urls.add(f"{table.url('stream')}?after=0")
        urls |= {f"{table.url(name)}?secrets" for name in ("book", "chronicle_markdown")}
        urls |= {f"{table.url(name)}?q=xyzz" for name in ("search", "roster")}
        return urls


def marks_seen_by(actor, urls, method="get"):
    """Each mark in any byte of any answer, with an address that gave it."""
    browser, seen = browser_of(actor, htmx=method == "post"), {}
    for url in sorted(urls):
        outcome = rehearse(lambda browser, url=url: getattr(browser, method)(url), browser)
        assert outcome.status < 500, url
        sent = outcome.text + str(outcome.response.headers)
        seen |= {found.lower(): url for found in MARKED.findall(sent)}
    return seen


def test_no_byte_sent_to_a_player_or_a_spectator_holds_a_gms_secret(fifth):
    secrets = Secrets(fifth)
    urls = secrets.addresses()
    assert len(urls) > len(routes())
    # The GM looks first, so that whatever is cached is there to be leaked.
    assert marks_seen_by(fifth.gm, urls).keys() == secrets.marks
    assert marks_seen_by(fifth.player, urls) == {}
    assert marks_seen_by(fifth.player, urls - {fifth.url("leave")}, "post") == {}
    secrets.end_the_year()
    for actor in fifth.player, fifth.spectator:
        assert marks_seen_by(actor, secrets.addresses()) == {}


def test_a_search_for_a_secret_finds_what_a_search_for_nonsense_does(fifth):
    Secrets(fifth)

    def found(actor, page, field, word):
        answer = browser_of(actor).get(fifth.url(page), {field: word})
        return strip_tags(answer.getvalue().decode()).replace(word, "")

    for page, field, secret in [
        ("search", "q", "xyzzydescription"),
        ("search", "q", "xyzzyannal"),
        ("roster", "q", "xyzzyname"),
        ("roster", "tag", "Xyzzytag"),
        *((page, "words", "xyzzydice") for page in ("log", "log_csv", "log_json")),
    ]:
        for actor, alike in (fifth.gm, False), (fifth.player, True):
            both = {found(actor, page, field, word) for word in (secret, "plugh")}
            assert (len(both) == 1) == alike, (page, secret)
