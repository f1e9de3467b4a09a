from campaign.models import Invitation, Seat
from campaign.operations.house_rules import reset_house_rule
from tests.benchmark.row import action, page, panel
from tests.benchmark.scenes import named, rolled
from tests.benchmark.world import FIRST_YEAR


def any_entry(world):
    return world.chance.randint(1, world.campaign.last_entry)


def any_year(world):
    return world.chance.randint(FIRST_YEAR, world.campaign.year)


def latest(world):
    return world.campaign.last_entry


def free_seat(world):
    return Seat.objects.create(campaign_id=world.id, name=world.name("Visitor")).pk


def invitation(world):
    return Invitation.objects.create(campaign_id=world.id, role="player").pk


def settings(world):
    options = vars(world.campaign.rules.options)
    return {name: value for name, value in options.items() if value} | {"name": named("Salisbury")}


def other_glory(world):
    return 2999 - world.campaign.rules.preset.glory.heroic_death


def no_additions(world):
    if "Scale" in world.campaign.rules.preset.gear.armour:
        reset_house_rule(world.gm, "gear.armour.Scale")


LOG = page("log", by="player")

ROWS = [
    LOG,
    page("log", send={"before": any_entry}, note="unread, from years ago"),
    page("log", send={"year": any_year}, note="unread, by year"),
    page("entry", any_entry),
    panel("entry", rolled()),
    action("read", send={"after": latest}, status=204),
    panel("undo", rolled()),
    action("undo", rolled(), send={"reason": "The wrong knight"}),
    page("settings"),
    action("settings", send=settings),
    page("delete_campaign"),
    action("restore_campaign", note="already there"),
    panel("leave", by="player"),
    page("house_rules"),
    page("house_rules", send={"find": named("glory")}, note="a search"),
    page("rulings"),
    panel("change_house_rule", "glory.heroic_death"),
    action("change_house_rule", "glory.heroic_death", send={"value": other_glory}),
    panel("add_house_rule", "gear.armour"),
    action("add_house_rule", "gear.armour", given=no_additions, send={"name": "Scale", "value": 8}),
    page("seats", given=invitation),
    panel("add_seat"),
    action("add_seat", send={"name": named("Visitor")}),
    panel("edit_seat", free_seat),
    action("edit_seat", free_seat, send={"name": "Sam", "role": "spectator"}),
    action("remove_seat", free_seat),
    action("choose_style", free_seat, send={"style": "roll-high"}),
    action("invite_to_seat", free_seat),
    action("invite", send={"role": "player"}),
    action("revoke", invitation),
]
