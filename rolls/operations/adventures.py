from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from django.db.models import Q, QuerySet

from campaign.edits import Values, as_edited, as_ticked
from campaign.journal import Act, operation
from campaign.journal.threads import line_of
from campaign.journal.undo import take_back
from campaign.models import Adventure, Entry
from characters.facts import SettledCheck
from characters.models import Character, Check
from characters.operations.awards import add_to
from characters.operations.checks import erase_checks
from characters.operations.stats import store_sheet
from characters.queries import earned_by, sheet_of, unsettled_checks
from rolls.facts.adventures import AdventureChanged, AdventureClosed, AdventureOpened, Share
from rolls.models import Effect
from rolls.operations.calls import stop_waiting
from rolls.operations.fights import refuse_open_fights
from rolls.operations.moods import end_moods
from rolls.queries import open_summonses, unrevealed_rolls
from rulebook.refusal import Refusal
from rulebook.sheet import Sheet


@dataclass(frozen=True)
class _Account:
    """What closing an adventure does to one knight."""

    knight: Character
    share: Share
    checks: QuerySet[Check]
    before: Sheet
    after: Sheet


@operation
def open_adventure(act: Act, title: str, party: Sequence[Character]) -> None:
    campaign = act.campaign
    adventure = Adventure.objects.create(campaign=campaign, year=campaign.year_in_play, title=title)
    adventure.party.set(party)
    opened = AdventureOpened(text=f"“{title}” begins, with {_names(party)}.")
    act.add(act.log(opened, adventure=adventure), adventure)


@operation
def change_adventure(
    act: Act,
    adventure: Adventure,
    title: str,
    party: Sequence[Character],
    seen: Values | None = None,
) -> None:
    _must_be_open(adventure)
    title = as_edited({"title": adventure.title}, {"title": title}, seen)["title"]
    held = list(adventure.party.values_list("pk", flat=True))
    riding = as_ticked(held, [knight.pk for knight in party], (seen or {}).get("party"))
    if (title, riding) == (adventure.title, held):
        return
    adventure.party.set(riding)
    names = _names(list(adventure.party.filter(present=True).order_by("name", "pk")))
    # In the opening's thread, so that undoing the opening takes this back with it.
    opening = Entry.objects.filter(adventure=adventure).earliest("number")
    entry = act.log(AdventureChanged(text=f"“{title}” goes on, with {names}."), parent=opening)
    act.change(entry, adventure, title=title)


@operation
def close_adventure(act: Act, adventure: Adventure, glory: Mapping[int, int]) -> None:
    """`glory` is each knight's award, by id."""
    _must_be_open(adventure)
    refuse_unrevealed(Entry.objects.filter(adventure=adventure))
    refuse_open_fights(act, adventure)
    for summons in open_summonses(act.campaign.pk):
        if summons.line.entry.adventure_id == adventure.pk:
            stop_waiting(act, summons.line)
    withdrew = tuple(each.number for each in act.entries)

    # Not only those in play: one who retires on the way has still earned their marks.
    marked = Check.objects.filter(adventure=adventure).values("character")
    involved = act.campaign.characters.filter(Q(pk__in=list(glory)) | Q(pk__in=marked))
    knights = involved.filter(is_knight=True, present=True).order_by("name", "pk")
    accounts = [_account(act, adventure, knight, glory.get(knight.pk, 0)) for knight in knights]
    accounts = [each for each in accounts if each.share.glory or each.share.checks]
    closed = AdventureClosed(
        title=adventure.title, shares=tuple(each.share for each in accounts), withdrew=withdrew
    )
    entry = act.log(closed, adventure=adventure)
    for account in accounts:
        share = account.share
        add_to(act, entry, account.knight, "glory", share.glory, adventure.title)
        add_to(
            act, entry, account.knight, "glory", share.total - share.glory, f"Marks of {adventure}"
        )
        store_sheet(act, entry, account.before, account.after)
        erase_checks(act, entry, account.checks)
    end_moods(act, entry, Effect.objects.filter(adventure=adventure))
    act.change(entry, adventure, is_open=False)


@operation
def reopen_adventure(act: Act, adventure: Adventure) -> None:
    adventure.refresh_from_db()
    if adventure.is_open:
        raise Refusal(f"“{adventure}” is already open.")
    if adventure.year < act.campaign.year_in_play:
        phase = act.campaign.rules.preset.winter.name
        raise Refusal(f"{phase} has come to {adventure.year}. Reopen it and put it off first.")
    closing = Entry.objects.filter(adventure=adventure, kind=AdventureClosed.kind).latest("number")
    take_back(act, closed := line_of(closing), verb="Reopened")
    for withdrawal in act.campaign.entries.filter(
        number__in=closed.fact_as(AdventureClosed).withdrew
    ):
        take_back(act, line_of(withdrawal), verb="Asked again")


def refuse_unrevealed(entries: QuerySet[Entry]) -> None:
    """A knight's secret roll holds a check, so it can't be left behind when checks are settled."""
    if secrets := unrevealed_rolls(entries):
        named = "; ".join(f"#{line.entry.number} ({line.fact.headline()})" for line in secrets[:5])
        raise Refusal(f"First reveal or undo the secret rolls: {named}.")


def _account(act: Act, adventure: Adventure, knight: Character, glory: int) -> _Account:
    rules, sheet = act.campaign.rules, sheet_of(knight)
    checks = unsettled_checks(knight).filter(adventure=adventure)
    if not rules.settles_each_adventure:
        return _Account(knight, Share(who=knight.name, glory=glory), checks.none(), sheet, sheet)
    marks, numbers = earned_by(sheet, checks)
    settlement = rules.checks.settle(sheet, marks, _no_die)
    settled = tuple(
        SettledCheck(line=line, earned_by=tuple(numbers[line.name])) for line in settlement.lines
    )
    share = Share(who=knight.name, glory=glory, checks=settled)
    return _Account(knight, share, checks, sheet, settlement.sheet)


def _no_die(stat: str) -> NoReturn:
    raise TypeError(f"{stat} has a check that needs a die, and those wait for winter.")


def _must_be_open(adventure: Adventure) -> None:
    adventure.refresh_from_db()
    if not (adventure.is_open and adventure.present):
        raise Refusal(f"“{adventure}” is closed.")


def _names(party: Sequence[Character]) -> str:
    return ", ".join(map(str, party)) or "no knights yet"
