from characters.operations.checks import set_check
from characters.queries import marks_of, sheet_of
from rulebook.checks import Mark
from rulebook.sheet import Kind
from tests.benchmark.row import action, page
from winter.models import WinterDie
from winter.queries import fingerprint, forecasts

CHECKS_EACH = 10


def year(world):
    return world.campaign.year


def last_year(world):
    return year(world) - 1


def autumn(world):
    """A new year, with its checks earned and no winter dice rolled."""
    world.end_year()
    for knight in world.knights:
        sheet = sheet_of(knight)
        unchecked = set(sheet.names(Kind.SKILL, Kind.TRAIT)) - marks_of(knight, sheet).keys()
        for name in world.chance.sample(sorted(unchecked), CHECKS_EACH):
            set_check(world.gm, knight, name, Mark.SLASH, None)


def dice_missing(world):
    WinterDie.objects.filter(character=world.knight, year=year(world)).delete()


def shown(world):
    return fingerprint(forecasts(world.campaign))


OPEN = action("open_winter", year, given=autumn, aside=True)
CLOSE = action("close_winter", year, send={"shown": shown}, aside=True)

# Each round is one winter, so each row starts where the last left off.
ROWS = [
    OPEN,
    page("winter", year, note="open"),
    CLOSE,
    page("winter", last_year, note="past"),
    action("reopen_winter", last_year, aside=True),
    action("roll_winter_dice", year, given=dice_missing, aside=True),
    action("put_off_winter", year, aside=True),
    page("winter", year, note="ahead"),
]
