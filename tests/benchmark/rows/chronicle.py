"""Making and reading an archive take seconds, so `tests.benchmark.archive` times those."""

from chronicle.models import Addition
from chronicle.operations import add_to_chronicle, strike_out
from tests.benchmark.row import action, page, panel
from tests.benchmark.scenes import named, rolled
from tests.benchmark.world import STORY


def year(world):
    return world.campaign.year


def last_year(world):
    return year(world) - 1


def words(world):
    return f"{STORY} [[{world.knight}]] was *there*. {world.name('Witness')} saw it.\n\n{STORY * 5}"


def addition(world):
    add_to_chronicle(world.gm, year(world), words(world), world.name("The ford"))
    return Addition.objects.latest("pk").pk


def struck(world):
    strike_out(world.gm, Addition.objects.get(pk=(pk := addition(world))))
    return pk


WRITTEN = {"title": named("The ford"), "year": year, "text": words, "audience": 0}

ROWS = [
    page("chronicle"),
    page("annal", year, given=rolled(), note="after a roll"),
    page("annal", last_year, by="player", note="a whole year"),
    page("search", send={"q": "saxon"}, given=rolled(), note="many found"),
    page("search", send={"q": "unicorn"}, note="none found"),
    panel("add_to_chronicle", year),
    action("add_to_chronicle", year, send=WRITTEN),
    panel("rewrite", addition),
    action("rewrite", addition, send=WRITTEN),
    action("strike_out", addition),
    action("put_back", struck),
    page("book", aside=True),
    page("chronicle_markdown", aside=True),
    page("export_campaign"),
    page("import_campaign", in_campaign=False),
    page("archive_progress", in_campaign=False),
]
