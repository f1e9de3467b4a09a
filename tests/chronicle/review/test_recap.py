from markdown_it import MarkdownIt

from campaign.operations.campaigns import change_settings
from campaign.operations.entries import undo
from rolls.operations.adventures import close_adventure
from rolls.operations.results import note
from tests.cast import words
from tests.chronicle.review.reading import CRITICAL, FAILURE, FUMBLE, SUCCESS, buy, read


def recap(table, adventure):
    return words(read(table, "recap", adventure.pk))


def test_a_recap_tells_the_checks_chips_stories_and_complications(table):
    adventure = table.adventure()
    lance = table.roll(table.cadoc, "Lance", *FAILURE)
    buy(table, lance, "critical")
    note(table.player, lance, "How it went", "Unhorsed the Red Knight")
    fumble = table.roll(table.cadoc, "Sword", *FUMBLE)
    complication = note(table.gm, fumble, "Complication", "The blade snaps")
    table.roll(table.cadoc, "Sword", *SUCCESS)
    told = recap(table, adventure)
    # Honor 14 and Sword 12 count twice, and Lance 13 once.
    assert "Sir Cadoc 3 rolls Worth 65 Glory Honor X Lance / Sword ✳" in told
    assert "Suggested Glory for the adventure: 65 to 130" in told
    assert "Hardly rolled: Dame Elen." in told
    assert "spent 3 chips through Honor, and turned a failure at Lance into a critical" in told
    assert f"Lance 13, with chips #{lance.number} How it went: Unhorsed the Red Knight" in told
    assert f"Fumble Sir Cadoc · Sword 12 #{fumble.number}" in told
    assert f"#{complication.number} Complication: The blade snaps" in told


def test_what_was_undone_or_practice_or_bought_off_is_not_remembered(table):
    adventure = table.adventure()
    roll = table.roll(table.cadoc, "Sword", *CRITICAL)
    note(table.gm, roll, "Complication", "Never happened")
    assert "Never happened" in recap(table, adventure)
    undo(table.gm, roll)
    table.roll(table.cadoc, "Sword", *FUMBLE, practice=True)
    buy(table, table.roll(table.elen, "Sword", *FUMBLE), "failure")
    told = recap(table, adventure)
    assert "Sir Cadoc 0 rolls No checks." in told
    assert "Criticals and fumbles None. Complications None." in told


def test_marks_keep_the_worth_that_they_were_settled_for(table):
    first = table.adventure()
    table.roll(table.cadoc, "Sword", *FUMBLE)
    close_adventure(table.gm, first, {})
    table.pass_winter()
    change_settings(table.gm, "Salisbury", {"settle_each_adventure": True})
    second = table.adventure()
    table.roll(table.cadoc, "Sword", *FUMBLE)
    close_adventure(table.gm, second, {table.cadoc.pk: 100})
    assert "Worth 24 Glory" in recap(table, first)
    assert "Worth 22 Glory" in recap(table, second)


def test_ticks_are_worth_no_glory(fifth):
    adventure = fifth.adventure()
    fifth.set_scores(fifth.cadoc, {"Sword": 15})
    fifth.roll(fifth.cadoc, "Sword", 15)
    told = recap(fifth, adventure)
    assert "Sword ✓" in told
    assert "Glory" not in told


def test_in_markdown_what_people_wrote_stays_text(table):
    adventure = table.adventure("# *Hart*")
    story = "<script>x</script> [a](b) `c` &amp; \\\n# d"
    note(table.player, table.roll(table.cadoc, "Sword", *CRITICAL), "How it went", story)
    html = MarkdownIt().render(read(table, "recap_markdown", adventure.pk).text)
    assert "<h1># *Hart*, 485</h1>" in html
    assert "<strong>Sir Cadoc</strong>: 1 roll, marks worth 24 Glory" in html
    assert (
        "<li>How it went: &lt;script&gt;x&lt;/script&gt; [a](b) `c` &amp;amp; \\ # d</li>" in html
    )
