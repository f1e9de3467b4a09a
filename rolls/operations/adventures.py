from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from campaign.journal import Act, operation
from campaign.journal.threads import line_of
from campaign.journal.undo import take_back
from campaign.models import Adventure, Entry
from characters.facts import SettledCheck
from characters.models import Character
from characters.operations.awards import add_to
from characters.operations.checks import erase_checks
from characters.operations.stats import store_sheet
from characters.queries import earned_by, knights_of, sheet_of, unsettled_checks
from rolls.facts.adventures import AdventureChanged, AdventureClosed, AdventureOpened, Share
from rolls.models import Effect
from rolls.operations.calls import stop_waiting
from rolls.operations.moods import end_moods
from rolls.queries import open_summonses, unrevealed_rolls
from rulebook.checks import Marks
from rulebook.refusal import Refusal


@operation
def open_adventure(act: Act, title: str, party: Sequence[Character]) -> None:
    campaign = act.campaign
    adventure = Adventure.objects.create(campaign=campaign, year=campaign.year_in_play, title=title)
    adventure.party.set(party)
    opened = AdventureOpened(text=f"“{title}” begins, with {_names(party)}.")
    act.add(act.log(opened, adventure=adventure), adventure)


@operation
def change_adventure(
    act: Act, adventure: Adventure, title: str, party: Sequence[Character]
) -> None:
    _must_be_open(adventure)
    if (title, set(party)) == (adventure.title, set(adventure.party.all())):
        return
    adventure.party.set(party)
    changed = AdventureChanged(text=f"“{title}” goes on, with {_names(party)}.")
    act.change(act.log(changed, adventure=adventure), adventure, title=title)


@operation
def close_adventure(act: Act, adventure: Adventure, glory: Mapping[int, int]) -> None:
    """`glory` is each knight's award, by id."""
    _must_be_open(adventure)
    refuse_unrevealed(Entry.objects.filter(adventure=adventure))
    for summons in open_summonses(act.campaign.pk):
        if summons.line.entry.adventure_id == adventure.pk:
            stop_waiting(act, summons.line)

    settling = act.campaign.rules.settles_each_adventure
    accounts = []
    for knight in knights_of(act.campaign.pk):
        sheet = sheet_of(knight)
        checks = unsettled_checks(knight).filter(adventure=adventure)
        checks = checks if settling else checks.none()
        marks, numbers = earned_by(sheet, checks)
        settlement = Marks().settle(sheet, marks, lambda _: 0)
        settled = [
            SettledCheck(line=each, earned_by=tuple(numbers[each.name]))
            for each in settlement.lines
        ]
        share = Share(who=knight.name, glory=glory.get(knight.pk, 0), checks=tuple(settled))
        if share.glory or share.checks:
            accounts.append((share, knight, checks, sheet, settlement.sheet))

    closed = AdventureClosed(title=adventure.title, shares=tuple(each[0] for each in accounts))
    entry = act.log(closed, adventure=adventure)
    for share, knight, checks, before, after in accounts:
        add_to(act, entry, knight, "glory", share.total)
        store_sheet(act, entry, before, after)
        erase_checks(act, entry, checks)
    end_moods(act, entry, Effect.objects.filter(adventure=adventure))
    act.change(entry, adventure, is_open=False)


@operation
def reopen_adventure(act: Act, adventure: Adventure) -> None:
    adventure.refresh_from_db()
    if adventure.is_open:
        raise Refusal(f"“{adventure}” is already open.")
    if adventure.year < act.campaign.year_in_play:
        raise Refusal(f"Winter has come to {adventure.year}. Reopen it and put it off first.")
    closing = Entry.objects.filter(adventure=adventure, kind=AdventureClosed.kind).latest("number")
    take_back(act, line_of(closing), verb="Reopened")


def refuse_unrevealed(entries: QuerySet[Entry]) -> None:
    """A knight's secret roll holds a check, so it can't be left behind when checks are settled."""
    if secrets := unrevealed_rolls(entries):
        named = "; ".join(f"#{line.entry.number} ({line.fact.headline()})" for line in secrets[:5])
        raise Refusal(f"First reveal or undo the secret rolls: {named}.")


def _must_be_open(adventure: Adventure) -> None:
    adventure.refresh_from_db()
    if not (adventure.is_open and adventure.present):
        raise Refusal(f"“{adventure}” is closed.")


def _names(party: Sequence[Character]) -> str:
    return ", ".join(map(str, party)) or "no knights yet"
