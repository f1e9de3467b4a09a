from campaign.journal import Act, operation
from campaign.journal.undo import refuse_for, take_back, undoable_kinds
from characters.operations.awards import add_to
from characters.operations.checks import erase_checks
from characters.operations.stats import store_sheet
from characters.parties import open_adventures
from rolls.models import Effect
from rolls.operations.adventures import refuse_unrevealed
from rolls.operations.calls import stop_waiting
from rolls.operations.moods import end_moods
from rolls.queries import open_summonses
from rulebook.dice import throw
from rulebook.refusal import Refusal
from winter.facts import WinterClosed, WinterOpened, WinterRolled
from winter.models import WinterDie, Wintering
from winter.queries import counted_early, fingerprint, forecasts, standing_entry


@operation
def open_winter(act: Act, year: int) -> None:
    campaign = act.campaign
    _must_be(act, year, winter_open=False)
    if adventures := open_adventures(campaign):
        raise Refusal(f"First close {' and '.join(f'“{each}”' for each in adventures)}.")
    refuse_unrevealed(campaign.entries.filter(year=year))
    entry = act.log(WinterOpened(text=f"Winter comes to {year}."))
    _stop_waiting_on(act, year)
    end_moods(act, entry, Effect.objects.filter(character__campaign=campaign))
    act.change(entry, campaign, winter_open=True)
    _roll_what_is_missing(act)


@operation
def roll_winter_dice(act: Act, year: int) -> None:
    """For checks that were given after winter opened."""
    _must_be(act, year, winter_open=True)
    _roll_what_is_missing(act)


@operation
def close_winter(act: Act, year: int, shown: str | None = None) -> None:
    """`shown` is the fingerprint of the preview that the GM agreed to."""
    _must_be(act, year, winter_open=True)
    ahead = forecasts(act.campaign)
    if any(forecast.unrolled for forecast in ahead):
        raise Refusal("Some winter dice are still to be rolled.")
    if shown not in (None, fingerprint(ahead)):
        raise Refusal("Something has changed since this page was drawn. Look it over again.")
    closed = WinterClosed(
        year=year,
        reports=tuple(forecast.report for forecast in ahead),
        relies_on=counted_early(act.campaign, ahead),
    )
    entry = act.log(closed, year=year)
    for forecast in ahead:
        after = forecast.after
        store_sheet(act, entry, forecast.before.sheet, after.sheet)
        erase_checks(act, entry, forecast.checks)
        gained = after.glory - forecast.before.glory
        add_to(act, entry, forecast.character, "glory", gained, "The year's marks")
        act.change(
            entry,
            forecast.character,
            chips=after.chips,
            level_rewarded=after.level_rewarded,
        )
    act.add(entry, *(Wintering(character=forecast.character, year=year) for forecast in ahead))
    # An answer undone during winter leaves its request waiting again.
    _stop_waiting_on(act, year)
    act.change(entry, act.campaign, year=year + 1, winter_open=False)


@operation
def put_off_winter(act: Act, year: int) -> None:
    """Go back to the year's play. The dice are kept for when winter opens again."""
    _must_be(act, year, winter_open=True)
    opening = standing_entry(act.campaign, WinterOpened.kind, year)
    assert opening
    refuse_for(act.campaign.entries.filter(year__gt=year, kind__in=undoable_kinds()))
    take_back(act, opening, verb="Put off")


@operation
def reopen_winter(act: Act, year: int) -> None:
    closing = standing_entry(act.campaign, WinterClosed.kind, year)
    if not closing or act.campaign.year != year + 1:
        raise Refusal("Only the last winter can be reopened.")
    if act.campaign.winter_open:
        raise Refusal(f"First put off the winter of {year + 1}.")
    take_back(act, closing, verb="Reopened")


def _stop_waiting_on(act: Act, year: int) -> None:
    for summons in open_summonses(act.campaign.pk):
        if summons.line.entry.year <= year:
            stop_waiting(act, summons.line)


def _roll_what_is_missing(act: Act) -> None:
    year = act.campaign.year
    for forecast in forecasts(act.campaign):
        knight = forecast.character
        dice = WinterDie.objects.bulk_create(
            WinterDie(
                character=knight,
                year=year,
                step=step,
                subject=subject,
                total=throw(act.actor.dice, wanted),
            )
            for (step, subject), wanted in forecast.unrolled.items()
        )
        if dice:
            rolled = tuple((die.subject, die.total) for die in dice)
            act.log(WinterRolled(who=knight.name, dice=rolled), about=knight.pk, year=year)


def _must_be(act: Act, year: int, *, winter_open: bool) -> None:
    """Each request names its year, so that a stale page can't run the next winter by mistake."""
    campaign = act.campaign
    if year != campaign.year:
        raise Refusal(f"The year is {campaign.year}, not {year}.")
    if campaign.winter_open != winter_open:
        raise Refusal(f"Winter is {'already' if campaign.winter_open else 'not'} open.")
