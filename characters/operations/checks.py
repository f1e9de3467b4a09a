from django.db.models import QuerySet

from campaign.journal import Act, operation
from campaign.models import Entry
from characters.facts import CheckChanged
from characters.models import Character, Check
from characters.parties import adventure_for
from characters.queries import in_hand, marks_of, sheet_of, unsettled_checks
from rulebook.checks import Mark
from rulebook.refusal import Refusal
from rulebook.sheet import Sheet


@operation
def set_check(
    act: Act, knight: Character, name: str, mark: Mark | None, adventure: int | None = None
) -> None:
    """Make a stat show this check, or none."""
    knight = in_hand(act.seat, knight.pk)
    sheet = sheet_of(knight)
    if marks_of(knight, sheet).get(name) == mark:
        return
    checks = act.campaign.rules.checks
    given = f"{checks.describe(mark)} given" if mark else f"{checks.noun} removed"
    entry = act.log(
        CheckChanged(text=f"{knight}: {name}, {given}"),
        about=knight.pk,
        adventure=adventure_for(act.campaign, knight, adventure),
    )
    replace_check(act, entry, knight, sheet, name, mark)


def replace_check(
    act: Act, entry: Entry, knight: Character, sheet: Sheet, name: str, mark: Mark | None
) -> None:
    higher = checks_on(knight, sheet, name).filter(mark__gt=mark or 0)
    act.change_all(entry, list(higher), present=False)
    if mark:
        give_check(act, entry, knight, sheet, name, mark)


def give_check(
    act: Act, entry: Entry, knight: Character, sheet: Sheet, name: str, mark: Mark
) -> None:
    stat = sheet[name]
    if not (knight.is_knight and act.campaign.rules.checks.can_check(stat.kind)):
        raise Refusal(f"{knight}’s {name} can't be checked.")
    check = Check(
        character=knight,
        stat_id=stat.id,
        on_opposite=name == stat.opposite,
        mark=mark,
        year=entry.year,
        adventure_id=entry.adventure_id,
        entry=entry,
    )
    act.add(entry, check)


def checks_on(knight: Character, sheet: Sheet, name: str) -> QuerySet[Check]:
    stat = sheet[name]
    return unsettled_checks(knight).filter(stat=stat.id, on_opposite=name == stat.opposite)


def erase_checks(act: Act, entry: Entry, checks: QuerySet[Check]) -> None:
    """Record that an entry has settled these."""
    act.change_all(entry, list(checks.only("settled_by")), settled_by=entry.number)
