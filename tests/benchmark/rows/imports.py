import json

from characters.importers import Reading
from characters.importers.writing import as_text, found_on
from characters.queries import sheet_of
from tests.benchmark.row import action, page
from tests.benchmark.scenes import knight, named


def whole_sheet(world):
    """The benchmark's knight as text, with one score changed."""
    sheet = sheet_of(world.knight)
    changed = sheet.with_score("Hunting", sheet.score("Hunting") % 15 + 1)
    return as_text(Reading(world.knight.name, found=found_on(changed)))


def seen(world):
    sheet = sheet_of(world.knight)
    return json.dumps({name: sheet.score(name) for name in sheet.names()})


PASTED = {"source": whole_sheet}
CONFIRMED = PASTED | {"confirmed": "yes"}
AS_AN_NPC = {"name-0": named("Guest"), "role": "npc", "shown": 0}

ROWS = [
    page("sheet_text", knight),
    page("move_in"),
    action("move_in", send=PASTED, note="preview", aside=True),
    action("move_in", send=CONFIRMED | AS_AN_NPC, aside=True),
    page("import_over", knight),
    action("import_over", knight, send=PASTED, note="preview", aside=True),
    action("import_over", knight, send=CONFIRMED | {"seen": seen}, aside=True),
]
