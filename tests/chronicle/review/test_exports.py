import csv
import json
from io import StringIO

from campaign.operations.entries import undo
from characters.operations.awards import award
from characters.operations.people import make_character
from chronicle.review import exports
from rolls.operations.results import note
from tests.chronicle.review.reading import FAILURE, SUCCESS, buy, read


def rows(table, **wanted):
    text = read(table, "log_csv", **wanted).getvalue().decode("utf-8-sig")
    return list(csv.DictReader(StringIO(text, newline="")))


def records(table, **wanted):
    return json.loads(read(table, "log_json", **wanted).getvalue())


def test_an_export_has_the_whole_of_each_thread_that_matches(table):
    table.adventure()
    roll = table.roll(table.cadoc, "Sword", *FAILURE)
    table.roll(table.cadoc, "Lance", *SUCCESS)
    undo(table.gm, buy(table, roll, "success"))
    wanted = {"kind": "chip", "stat": "Sword"}
    columns = ("kind", "stat", "level", "faces", "outcome", "chips", "undone")
    assert [[row[column] for column in columns] for row in rows(table, **wanted)] == [
        ["roll", "Sword", "12", "6 5 5", "failure", "", ""],
        ["spend", "Honor", "", "", "success", "-1", "yes"],
        ["undo", "", "", "", "", "", ""],
    ]
    first, spend, _ = records(table, **wanted)
    assert (first["faces"], first["adventure"]) == ([6, 5, 5], "The White Hart")
    assert (spend["thread"], spend["chips"], spend["undone"]) == (roll.number, -1, True)


def test_text_that_looks_like_a_formula_stays_text(table):
    knight = table.made(make_character(table.gm, "=SUM(A1)"))
    award(table.gm, [knight], "glory", -5)
    note(table.gm, table.roll(knight, "Sword"), "Attempted", 'Said "é",\r\n=1+1')
    *_, taken, roll, story = rows(table, knight=knight.pk)
    assert (taken["who"], taken["glory"]) == ("'=SUM(A1)", "-5")
    assert roll["text"].startswith("'=SUM(A1) · Sword")
    assert story["text"] == 'Attempted: Said "é",\r\n=1+1'
    assert records(table, knight=knight.pk)[-2]["who"] == "=SUM(A1)"


def test_the_whole_log_is_sent_in_pieces_with_each_entry_once(table, monkeypatch):
    monkeypatch.setattr(exports, "THREADS_AT_A_TIME", 5)
    rolls = [table.roll(table.cadoc, "Sword") for _ in range(40)]
    note(table.gm, rolls[0], "How it went", "Told long after")
    pieces = list(read(table, "log_json", by=table.gm).streaming_content)
    assert len(pieces) > 8
    sent = sorted(record["number"] for record in json.loads(b"".join(pieces)))
    assert sent == list(range(1, table.campaign.last_entry + 1))


def test_an_export_of_nothing_is_still_a_file(table):
    assert rows(table, words="wyvern") == records(table, words="wyvern") == []
    saved_as = read(table, "log_csv")["Content-Disposition"]
    assert saved_as == 'attachment; filename="salisbury-log.csv"'
