from characters.models import Character
from characters.operations.checks import set_check
from characters.queries import marks_of, sheet_of
from rulebook.checks import Mark
from rulebook.sheet import Kind
from tests.benchmark.row import action, page, panel
from winter.forecasts import fingerprint, forecast_of, forecasts
from winter.models import Plan, WinterDie
from winter.operations import open_winter
from winter.operations.whole import finish_everyone

CHECKS_EACH = 10
TRAINING = "Training/training"


def year(world):
    return world.campaign.year


def last_year(world):
    return year(world) - 1


def knight(world):
    return world.knight.pk


def npc(world):
    return Character.objects.filter(is_knight=False, is_kin=False, present=True).latest("pk").pk


def autumn(world):
    """A new year, with its checks earned and no winter dice rolled."""
    world.end_year()
    for each in world.knights:
        sheet = sheet_of(each)
        unchecked = set(sheet.names(Kind.SKILL, Kind.TRAIT)) - marks_of(each, sheet).keys()
        for name in world.chance.sample(sorted(unchecked), CHECKS_EACH):
            set_check(world.gm, each, name, Mark.SLASH, None)


def nothing_rolled(world):
    this_winter = {"character": world.knight, "year": year(world)}
    WinterDie.objects.filter(**this_winter).delete()
    Plan.objects.filter(**this_winter).update(choices={}, rulings={}, ready=False)


def all_finished(world):
    finish_everyone(world.gm)


def opened(world):
    if not world.campaign.winter_open:
        open_winter(world.gm, year(world))


def shown(world):
    return fingerprint(forecasts(world.campaign))


def a_die(world):
    return next(iter(forecast_of(world.campaign, knight(world)).course.levers))


def paper(world):
    return {f"knight_{each.pk}": "Sword, Lance, Honor" for each in world.knights[:1]}


OPEN = action("open_winter", year, given=autumn, aside=True)
FINISH = action("finish_winters", year, aside=True)
CLOSE = action("close_winter", year, given=all_finished, send={"shown": shown}, aside=True)
WHOLE = [OPEN, FINISH, CLOSE]

# Each round is one winter, so each row starts where the last left off.
ROWS = [
    *WHOLE,
    page("winter", last_year, note="past"),
    page("own_winter", last_year, knight, note="report", by="player"),
    action("reopen_winter", last_year, aside=True),
    page("winter", year, note="open"),
    action("finish_winter", year, knight, given=nothing_rolled),
    action("roll_winter", year, knight, given=nothing_rolled, by="player"),
    page("own_winter", year, knight, by="player"),
    action("winter_pick", year, knight, send={"pick": f"{TRAINING}=none"}, by="player"),
    panel("winter_choice", year, knight, send={"question": TRAINING}, by="player"),
    action("winter_ready", year, knight, given=all_finished, send={"ready": "no"}, by="player"),
    panel("winter_ruling", year, knight, send={"lever": a_die}),
    action("winter_ruling", year, knight, send={"lever": a_die, "value": 1, "reason": "Cocked"}),
    panel("paper_checks", year),
    action("paper_checks", year, send=paper),
    panel("mark_household", year),
    action("mark_household", year, send={"npc": npc}),
    action("unmark_household", year, npc),
    action("put_off_winter", year, aside=True),
    page("winter", year, note="ahead"),
    panel("winter_solo", year, knight, given=opened, by="player"),
    action("winter_solo", year, knight, send={"stat": "Sword"}, by="player"),
]
