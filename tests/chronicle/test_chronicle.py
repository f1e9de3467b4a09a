"""The chronicle writes itself from play, and the table adds to it."""

import re

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from markdown_it import MarkdownIt

from campaign.access import Shown
from campaign.journal import Actor
from campaign.models import Audience, Entry
from campaign.operations.entries import undo
from characters.models import Character
from characters.operations import fates, kin
from characters.operations.arrivals import make_npcs
from characters.operations.awards import award
from characters.operations.checks import set_check
from characters.operations.kin import Stranger, Tie
from chronicle.glory_chart import glory_chart
from chronicle.models import Addition
from chronicle.operations import add_to_chronicle, rewrite, strike_out
from chronicle.reader import Reader
from rolls.operations.adventures import close_adventure
from rolls.operations.chips import spend_chips
from rolls.operations.fights import end_fight
from rolls.operations.results import note, reveal
from rolls.operations.wounds import give_wound
from rulebook.checks import Mark
from rulebook.outcomes import Outcome
from rulebook.refusal import Refusal
from seneschal import demo
from tests.cast import browser_of, now, words
from tests.characters.house import amend
from tests.chronicle.everything import knight_the_heir
from tests.rolls.fighting import Fray
from tests.winter.snow import settle, wife_of
from winter.operations import close_winter, reopen_winter

CRITICAL, FUMBLE, SUCCESS, FAILURE = (1, 1, 1), (6, 6, 6), (3, 2, 2), (5, 5, 5)


def year_of(table, year=485, reader=None):
    return words(browser_of(reader or table.player).get(table.url("annal", year)))


def found(table, query, reader=None):
    return words(browser_of(reader or table.player).get(table.url("search"), {"q": query}))


def markdown_of(table, reader=None, query=None):
    page = browser_of(reader or table.player)
    return page.get(table.url("chronicle_markdown"), query).getvalue().decode()


def write(actor, text, year=485, **details):
    add_to_chronicle(actor, year, text, **details)
    return Addition.objects.latest("pk")


def test_an_adventure_is_told_with_its_party_and_its_great_rolls(gurps):
    gurps.adventure()
    note(gurps.gm, gurps.roll(gurps.cadoc, "DX", *CRITICAL), "How it went", "Over the wall.")
    note(gurps.gm, gurps.roll(gurps.cadoc, "DX", *SUCCESS), "How it went", "Nothing much.")
    gurps.roll(gurps.cadoc, "HT", *CRITICAL, practice=True)
    for _ in range(2):
        gurps.roll(gurps.elen, "IQ", *FUMBLE)
    assert (
        "The White Hart Sir Cadoc and Dame Elen ride out, and the end is not yet told. "
        "Sir Cadoc rolls a critical in DX. Over the wall. Dame Elen fumbles IQ (×2). Of the houses"
    ) in year_of(gurps)


def test_a_roll_is_told_as_it_now_stands(gurps):
    entry = gurps.roll(gurps.cadoc, "DX", *FAILURE)
    story = note(gurps.gm, entry, "How it went", "A goose.")
    assert "goose" not in year_of(gurps) + found(gurps, "DX")

    award(gurps.gm, [gurps.cadoc], "chips", 9)
    spend_chips(gurps.player, entry, Outcome.CRITICAL, "Honor")
    assert "Sir Cadoc spends chips for a critical in DX. A goose." in year_of(gurps)
    assert "A goose." in found(gurps, "GOOSE cadoc")

    undo(gurps.gm, story)
    assert "Sir Cadoc excels at DX." in year_of(gurps)
    assert "Nothing matches" in found(gurps, "goose")
    undo(gurps.gm, entry)
    assert "DX" not in year_of(gurps)


def test_a_secret_roll_is_told_once_it_is_revealed(gurps):
    entry = gurps.roll(gurps.cadoc, "DX", *CRITICAL, secret=True)
    assert "DX" not in year_of(gurps)
    reveal(gurps.gm, entry)
    assert "Sir Cadoc excels at DX." in year_of(gurps)


def test_a_house_is_told_from_wedding_to_heir(fifth):
    kin.marry(fifth.gm, fifth.cadoc, Stranger("Lady Ide", 464), 482)
    ide = Character.objects.get(name="Lady Ide")
    kin.add_relative(fifth.gm, fifth.cadoc, Tie.CHILD, Stranger("Bran", 483), ide)
    fates.record_death(fifth.gm, ide, 484, "A fever took her.")
    kin.add_relative(fifth.gm, fifth.cadoc, Tie.PARENT, Stranger("Amren", 440))
    kin.add_relative(fifth.gm, fifth.cadoc, Tie.SIBLING, Stranger("Cai", 463))
    fates.succeed(fifth.gm, fifth.cadoc, Character.objects.get(name="Cai"))
    heir = knight_the_heir(fifth.gm).name

    assert "Sir Cadoc marries Lady Ide." in year_of(fifth, 482)
    assert "Bran is born to Sir Cadoc and Lady Ide." in year_of(fifth, 483)
    assert "Lady Ide dies in 484. A fever took her." in year_of(fifth, 484)
    this_year = year_of(fifth)
    assert "Sir Cadoc and Dame Elen enter the tale. Sir Cadoc retires. Cai succeeds" in this_year
    assert f"{heir} is knighted." in this_year
    assert "fever" not in this_year


def test_what_is_undone_was_never_so(fifth):
    for entry in (
        fates.retire(fifth.gm, fifth.elen),
        kin.marry(fifth.gm, fifth.cadoc, Stranger("Lady Ide", 464), 485),
        fates.record_death(fifth.gm, fifth.cadoc, 485),
    )[::-1]:
        told = {"Dame": "retires", "Sir ": "marries" if entry.kind == "kin" else "dies"}
        assert (word := told[entry.fact.headline()[:4]]) in year_of(fifth)
        undo(fifth.gm, entry)
        assert word not in year_of(fifth)


def test_a_winter_is_told_until_it_is_reopened(fifth):
    fifth.set_scores(fifth.cadoc, {"Hunting": 5})
    set_check(fifth.gm, fifth.cadoc, "Hunting", Mark.SLASH, None)
    fifth.dice.load(*[20] * 9)
    fifth.pass_winter()
    assert re.search(r"Sir Cadoc [^.]*rises to [^.]*6 in Hunting", year_of(fifth))
    reopen_winter(fifth.gm, 485)
    assert "Hunting" not in year_of(fifth)


def test_a_winter_is_told_without_what_goes_without_saying(fifth):
    give_wound(fifth.gm, fifth.cadoc, 4, "A boar")
    set_check(fifth.gm, fifth.cadoc, "Worldly", Mark.SLASH, None)
    fifth.dice.load(*[20] * 9)
    fifth.pass_winter()
    told = year_of(fifth)
    assert ("11 in Worldly" in told, "Pious" in told, "Heals" in told) == (True, False, False)


def test_a_fight_is_told_in_its_adventure_or_else_along_the_way(fifth):
    end_fight(fifth.gm, Fray(fifth).fight)
    fifth.adventure()
    end_fight(fifth.gm, Fray(fifth).fight)
    fight = "The fight “The ford” ends after 0 rounds."
    assert f"not yet told. {fight} Along the way {fight} Of the houses" in year_of(fifth)
    assert year_of(fifth).count(fight) == 2


def test_what_winter_brought_is_told_after_what_was_played(fifth):
    wife_of(fifth, fifth.cadoc)
    fates.record_death(fifth.gm, fifth.elen, 485)
    settle(fifth, fifth.cadoc, {"Childbirth/birth": 14})
    close_winter(fifth.gm, 485)
    assert re.search(r"Dame Elen dies .* is born to", year_of(fifth))


def test_each_of_a_winters_births_and_deaths_is_told_once(db):
    demo.links()
    closings = Entry.objects.filter(kind="winter closed").select_related("campaign")
    news = [(e, line) for e in closings for report in e.fact.reports for line in report.news]
    for word in (" is born to ", " dies "):
        entry = next(e for e, line in news if word in line)
        page = browser_of(Actor(entry.seat))
        url = reverse("annal", args=[entry.campaign_id, entry.year])
        told = words(page.get(url))
        assert {told.count(f"{line}.") for e, line in news if e == entry and word in line} == {1}


def test_the_chart_follows_each_knights_glory_from_year_to_year(gurps):
    start = gurps.cadoc.glory
    award(gurps.gm, [gurps.cadoc], "glory", 2000 - start)
    gurps.pass_winter()
    undo(gurps.gm, award(gurps.gm, [gurps.cadoc], "glory", 900))
    award(gurps.gm, [gurps.cadoc], "glory", 5000 - now(gurps.cadoc).glory)
    cadoc, elen = glory_chart(Reader(gurps.campaign, Audience.TABLE)).curves
    # Two years share the width, and 5,000 is the top.
    assert cadoc.points.split()[1:] == ["25.0,60.0", "75.0,0.0"]
    assert (cadoc.glory, elen.glory) == (5000, now(gurps.elen).glory)
    html = browser_of(gurps.player).get(gurps.url("chronicle")).text
    assert "<polyline" in html
    assert "style=" not in html


def test_an_addition_links_to_people_and_may_be_of_any_past_year(gurps):
    page = browser_of(gurps.player)
    text = "[[sir cadoc|His grandson]] and [[Dame]] heard of *this* from [[Merlin]]. `[[Dame]]`"
    page.post(gurps.url("add_to_chronicle", 485), {"year": 410, "title": "Rome", "text": text})
    html = page.get(gurps.url("annal", 410)).text
    assert (
        f'<a href="{gurps.cadoc.get_absolute_url()}">His grandson</a> and '
        f'<a href="{gurps.elen.get_absolute_url()}">Dame</a> heard of <em>this</em> from Merlin. '
        "<code>[[Dame]]</code>"
    ) in html
    assert "410 Rome" in words(page.get(gurps.url("chronicle")))


def test_a_year_still_to_come_is_refused_and_the_words_are_kept(gurps):
    page = browser_of(gurps.player, htmx=True)
    response = page.post(gurps.url("add_to_chronicle", 485), {"year": 486, "text": "A comet"})
    assert "486 is still to come" in words(response)
    assert "A comet</textarea>" in response.text
    assert page.get(gurps.url("annal", 486)).status_code == 404


def test_only_its_author_rewrites_an_addition(gurps):
    addition = write(gurps.player, "A dragon")
    for other in (gurps.other, gurps.gm):
        with pytest.raises(PermissionDenied):
            rewrite(other, addition, {"text": ("A dragon", "A newt")})
    rewrite(gurps.player, addition, {"text": ("A dragon", "Two dragons")})
    with pytest.raises(Refusal, match="changed while you were editing"):
        rewrite(gurps.player, addition, {"text": ("A dragon", "A wyvern")})
    assert "Two dragons Written by Perrin" in year_of(gurps)


def test_its_author_or_a_gm_strikes_it_out_and_can_put_it_back(gurps):
    addition = write(gurps.player, "A dragon")
    with pytest.raises(PermissionDenied):
        strike_out(gurps.other, addition)
    page = browser_of(gurps.gm)
    assert "Put it back" in words(page.post(gurps.url("strike_out", addition.pk), follow=True))
    assert "dragon" not in year_of(gurps) + markdown_of(gurps) + found(gurps, "drag")
    page.post(gurps.url("put_back", addition.pk))
    assert "A dragon" in year_of(gurps)


def test_only_a_gm_writes_in_secret(gurps):
    with pytest.raises(PermissionDenied):
        write(gurps.player, "A plot", audience=Audience.GMS)


def test_writing_never_keeps_a_winter_from_being_reopened(gurps):
    gurps.pass_winter()
    write(gurps.player, "A comet", 486)
    reopen_winter(gurps.gm, 485)
    assert "A comet" in year_of(gurps, 486)


def test_one_box_finds_people_adventures_and_writing(gurps):
    make_npcs(gurps.gm, "The Hart Keeper", shown=Shown.NAME)
    gurps.adventure()
    write(gurps.gm, f"{'Long ago. ' * 30}[[Sir Cadoc]] saw a hart.", 470)
    hits = found(gurps, "hart")
    assert "People The Hart Keeper Adventures The White Hart485" in hits
    assert re.search(r"The chronicle of 470470 …[^…]{,60}Sir Cadoc saw a hart\.", hits)
    assert "Nothing matches" in found(gurps, "hart %")


@pytest.fixture
def secrets(gurps):
    """Everything that a player mustn't read says “zz”, or is of the years 431 to 433."""
    gm = gurps.gm
    hidden = gurps.made(make_npcs(gm, "Lord Zzhidden", age=54))
    named = gurps.made(make_npcs(gm, "The Hermit", age=53, shown=Shown.NAME))
    kin.marry(gm, gurps.cadoc, hidden, 484)
    kin.add_relative(gm, hidden, Tie.CHILD, gurps.elen)
    fates.record_death(gm, named, 485, "Zzpoison.")
    addition = write(gm, "Zzplot of [[Lord Zzhidden]]", 433, title="Zztitle", audience=Audience.GMS)
    entry = gurps.roll(gurps.cadoc, "DX", *CRITICAL, secret=True)
    note(gm, entry, "How it went", "Zzstory")
    note(gm, gurps.roll(hidden, "DX", *CRITICAL), "How it went", "Zzdeed")
    return addition


def everything_read_by(table, reader):
    page, asked = browser_of(reader), {"secrets": 1}
    urls = [table.url(name) for name in ("chronicle", "book")]
    urls += [table.url("annal", year) for year in (table.elen.birth_year, 484, 485)]
    texts = [words(page.get(url, asked)) for url in urls]
    return " ".join([*texts, found(table, "z", reader), markdown_of(table, reader, asked)])


def test_a_player_reads_no_secret(gurps, secrets):
    for reader in (gurps.player, gurps.spectator):
        assert (
            re.findall(r"(?i)zz\w+|\b43\d\b|hermit dies", everything_read_by(gurps, reader)) == []
        )
    page = browser_of(gurps.player)
    assert "Nothing is told" in words(page.get(gurps.url("annal", 433)))
    assert gurps.campaign.entries.get(kind="penned").is_secret
    for name in ("rewrite", "strike_out", "put_back"):
        assert page.post(gurps.url(name, secrets.pk)).status_code == 404


def test_a_gm_reads_secrets_marked_as_such_and_prints_them_only_by_asking(gurps, secrets):
    text = everything_read_by(gurps, gurps.gm)
    assert "GMs only Sir Cadoc marries Lord Zzhidden." in text
    assert "GMs only The Hermit dies in 485. Zzpoison." in text
    assert "Zzplot of Lord Zzhidden" in text
    copies = markdown_of(gurps, gurps.gm) + browser_of(gurps.gm).get(gurps.url("book")).text
    assert "Zz" not in re.sub(r'value="\w+"', "", copies)


def test_a_link_does_not_tell_that_someone_hidden_exists(gurps, secrets):
    write(gurps.player, "[[Lord Zzhidden]] and [[The Hermit]]")
    html = browser_of(gurps.player).get(gurps.url("annal", 485)).text
    assert re.search(r'<p>Lord Zzhidden and <a href="[^"]+">The Hermit</a></p>', html)


def test_users_text_stays_text(gurps):
    markup = "<i id=x> *a*"
    gurps.adventure(markup)
    kin.marry(gurps.gm, gurps.cadoc, Stranger(markup, 464), 485)
    note(gurps.gm, gurps.roll(gurps.cadoc, "DX", *CRITICAL), "How it went", markup)
    write(gurps.gm, f"{markup} [[{markup}]] [a](javascript:b)\n\n```\n# Open", title=markup)
    page = browser_of(gurps.gm)
    urls = [gurps.url("annal", 485), *map(gurps.url, ("chronicle", "book", "search"))]
    pages = [page.get(url, {"q": "id=x"}).text for url in urls]
    exported = MarkdownIt("commonmark").render(markdown_of(gurps))
    for html in (*pages, exported):
        assert "&lt;i id=x&gt; *a*" in html
        assert not re.search('<i id=x>|href="javascript', html)
    assert "<h3>Of the houses</h3>" in exported


def test_the_markdown_is_the_whole_book(gurps):
    close_adventure(gurps.gm, gurps.adventure(party=[gurps.elen]), {})
    write(gurps.player, "[[Dame Elen]] went *alone*.\n\nShe came back.", title="A ride")
    assert (
        "\n## 485\n\n### A ride\n\n> Dame Elen went *alone*.\n>\n> She came back.\n\n"
        "Written by Perrin.\n\n### The White Hart\n\nDame Elen rides out.\n"
    ) in markdown_of(gurps)
    assert markdown_of(gurps).startswith("# The chronicle of Salisbury\n")


def test_more_years_take_no_more_queries(gurps):
    def queries():
        close_adventure(gurps.gm, gurps.adventure(), {})
        note(gurps.gm, gurps.roll(gurps.cadoc, "DX", *CRITICAL), "How it went", "A goose.")
        write(gurps.gm, "A goose.")
        gurps.pass_winter()
        page = browser_of(gurps.player)
        with CaptureQueriesContext(connection) as made:
            for url in (gurps.url("chronicle"), gurps.url("search"), gurps.url("annal", 485)):
                page.get(url, {"q": "goose"})
        return len(made)

    _, second, _, fourth = (queries() for _ in range(4))
    assert fourth == second


def test_a_link_outlives_a_renaming_that_its_reader_knows_of(fifth):
    stranger = fifth.npc("Sir Lancelot")
    amend(fifth, stranger, name="The Black Knight")
    amend(fifth, stranger, shown=1)
    add_to_chronicle(fifth.gm, 485, "[[Sir Cadoc]] met [[Sir Lancelot]].")
    gm, player = (browser_of(each) for each in (fifth.gm, fifth.player))
    url, link = fifth.url("annal", 485), '<a href="{}">{}</a>'.format
    assert link(stranger.get_absolute_url(), "Sir Lancelot") not in player.get(url).text
    assert link(stranger.get_absolute_url(), "Sir Lancelot") in gm.get(url).text
    amend(fifth, fifth.cadoc, name="Earl Cadwy")
    assert link(fifth.cadoc.get_absolute_url(), "Sir Cadoc") in player.get(url).text
