import json
from dataclasses import replace
from io import BytesIO

from PIL import Image

from characters.editing import EditForm
from characters.holdings import holdings_of
from characters.models import Character, Horse, Improvement, KnightDraft, Manor, Marriage
from characters.operations import holdings, making, papers
from characters.operations.kin import Tie
from characters.operations.people import make_character
from characters.operations.stats import add_stat
from characters.pictures import portrait_from
from rolls.operations.deleting import delete_character
from rulebook.creation.chance import random_knight
from rulebook.creation.drafts import review
from rulebook.heraldry import default_arms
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
    return (
        {field.name: field.value() for field in form if field.value() is not None}
        | {name: int(value) for name, value in seen.items() if ":" in name}
        | {"score:Hunting": seen["score:Hunting"] % 15 + 1}
        | {"seen": json.dumps(seen)}
    )


def unchecked(world):
    return world.knight.stats.get(pk=new_stat(world)).name


def year(world):
    return world.campaign.year


def npc(world):
    return Character.objects.filter(name__startswith="Saxon", present=True).latest("pk").pk


def deleted_knight(world):
    return delete_character(world.gm, Character.objects.get(pk=doomed_knight(world))).about


def manor(world):
    return holdings_of(Manor, world.knight)[0].pk


def new_horse(world):
    values = {"name": world.name("Bayard"), "kind": "Rouncy", "birth_year": year(world)}
    holdings.acquire(world.gm, world.knight, Horse, values)
    return Horse.objects.latest("pk").pk


def new_mill(world):
    holdings.improve(world.gm, holdings_of(Manor, world.knight)[0], world.name("Mill"))
    return Improvement.objects.latest("pk").pk


def new_child(world):
    return world.relative(world.knight, Tie.CHILD, year(world)).pk


def new_marriage(world):
    world.spouse(Character.objects.get(pk=world.knight.pk), year(world))
    return Marriage.objects.latest("pk").pk


def doomed_knight(world):
    """Someone with a child to succeed them, so that the knight of the other rows plays on."""
    joined = make_character(world.gm, world.name("Sir Doomed"), age=50)
    world.relative(Character.objects.get(pk=joined.about), Tie.CHILD, year(world) - 21)
    return joined.about


def newest(world):
    return Character.objects.latest("pk").pk


def blank_draft(world):
    making.begin_draft(world.player)
    return KnightDraft.objects.latest("pk").pk


def full_draft(world):
    draft = KnightDraft.objects.get(pk=blank_draft(world))
    choices = random_knight(world.campaign.rules, world.chance)[0]
    making.revise_draft(draft, lambda held: replace(choices, name=world.name("Sir Made")))
    return draft.pk


def a_problem(world):
    choices = KnightDraft.objects.latest("pk").choices
    return review(world.campaign.rules, choices).problems[0].key


def new_portrait(world):
    Image.effect_noise((400, 480), 20).save(png := BytesIO(), "PNG")
    papers.hang_portrait(world.gm, world.knight, portrait_from(png))
    return Character.objects.get(pk=world.knight.pk).portrait


def arms(world):
    return {k: v for k, v in default_arms(world.chance.randrange(1000)).to_json().items() if v}


HORSE = {"name": named("Veillantif"), "kind": "Charger", "birth_year": year}
RELATIVE = {"name": named("Kinswoman"), "birth_year": year}

MAKING = [
    action("roll_knight", by="player"),
    action("begin_draft", by="player"),
    page("draft", full_draft, by="player", status=302),
    page("draft_step", full_draft, "skills", by="player"),
    page("draft_step", full_draft, "knighting", by="player", note="the last"),
    action("draft_step", full_draft, "skills", by="player"),
    action("waive", blank_draft, send={"problem": a_problem}),
    action("finish_draft", full_draft, by="player"),
    action("give_up_draft", blank_draft, by="player"),
]

HOLDINGS = [
    page("glory", knight),
    page("belongings", knight),
    page("accounts", knight),
    page("manor", knight, manor),
    panel("enter_payment", knight),
    action("enter_payment", knight, send={"amount": "£2", "reason": "A ransom"}),
    panel("acquire", knight, "horse"),
    action("acquire", knight, "horse", send=HORSE),
    panel("alter", knight, "horse", new_horse),
    action("alter", knight, "horse", new_horse, send=HORSE),
    action("part_with", knight, "horse", new_horse),
    panel("improve", knight, manor),
    action("improve", knight, manor, send={"name": named("Apiary"), "income": "£1"}),
    action("pull_down", knight, new_mill),
]

FAMILY = [
    page("family", knight),
    panel("marry", knight),
    action("marry", knight, send={**RELATIVE, "year": year}),
    panel("add_relative", knight, "child"),
    action("add_relative", knight, "child", send=RELATIVE),
    action("cut_tie", new_child, knight),
    action("give_sheet", new_child),
    panel("change_marriage", knight, new_marriage),
    action("change_marriage", knight, new_marriage, send={"year": year, "ended": year}),
    action("strike_marriage", knight, new_marriage),
    panel("record_death", knight),
    action("record_death", doomed_knight, send={"year": year, "heroic": "on"}),
    panel("retire", knight),
    action("retire", doomed_knight),
    action("delete_character", doomed_knight),
    page("deleted_people", given=deleted_knight),
    action("bring_back", deleted_knight),
    panel("name_heir", knight),
    action("name_heir", doomed_knight, send={"heir": newest}),
]

PAPERS = [
    page("notes", knight),
    panel("write_notes", knight, 0),
    action("write_notes", knight, 0, send={"text": named("Owes the earl **forty days**.")}),
    page("arms", knight),
    action("arms", knight, send=arms),
    panel("blazon", send=arms),
    page("shield", send=arms),
    panel("hang_portrait", knight),
    page("portrait", knight, new_portrait),
    action("take_down_portrait", knight, given=new_portrait),
    page("printed", knight),
]

ROWS = [
    page("roster"),
    page("my_knight", by="player", status=302),
    page("roster", send={"page": 12}, note="a late page"),
    page("roster", send={"q": "saxon 1"}, note="a search"),
    panel("stat_block", npc),
    action("copy_npc", npc),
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
    *MAKING,
    *HOLDINGS,
    *FAMILY,
    *PAPERS,
]
