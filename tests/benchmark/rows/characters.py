import json

from characters.editing import EditForm
from characters.operations.stats import add_stat
from rulebook.sheet import Kind
from tests.benchmark.row import action, page, panel
from tests.benchmark.scenes import knight, named, party


def new_stat(world):
    add_stat(world.gm, world.knight, Kind.SKILL, world.name("Lore"), 5)
    return world.knight.stats.latest("pk").pk


def edited_sheet(world):
    """The whole edit page as a browser sends it back, with one score changed."""
    world.knight.refresh_from_db()
    form = EditForm(None, world.gm.seat, world.knight)
    seen = form.initial["seen"]
    scores = seen["scores"] | {"Hunting": seen["scores"]["Hunting"] % 15 + 1}
    return (
        {field.name: field.value() for field in form if field.value() is not None}
        | {f"score:{name}": score for name, score in scores.items()}
        | {f"check:{name}": int(seen["checks"].get(name, 0)) for name in scores}
        | {"seen": json.dumps(seen)}
    )


def unchecked(world):
    return world.knight.stats.get(pk=new_stat(world)).name


ROWS = [
    page("roster"),
    page("roster", send={"page": 12}, note="a late page"),
    panel("new_knight", by="player"),
    action("new_knight", send={"name": named("Sir Newcomer")}, by="player"),
    panel("new_npc"),
    action("new_npc", send={"name": named("Bandit"), "template": "bandit", "shown": 0}),
    page("edit", knight),
    action("edit", knight, send=edited_sheet),
    action("set_check", knight, 1, send={"stat": unchecked}),
    panel("add_stat", knight, "skill"),
    action("add_stat", knight, "skill", send={"name": named("Lore"), "score": 5}),
    panel("rename_stat", knight, new_stat),
    action("rename_stat", knight, new_stat, send={"name": named("Craft")}),
    action("remove_stat", knight, new_stat),
    panel("grant_chips"),
    action("grant_chips", send={"amount": 1, "knights": party}),
    panel("award_glory"),
    action("award_glory", send={"amount": 10, "knights": party}),
]
