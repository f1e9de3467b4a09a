"""Opening and closing a winter, and taking either back."""

from dataclasses import asdict

from campaign.access import require_gm
from campaign.journal import Act, operation
from campaign.journal.undo import refuse_for, take_back, undoable_kinds
from characters.facts import SettledCheck
from characters.parties import open_adventures
from rolls.models import Effect
from rolls.operations.adventures import refuse_unrevealed
from rolls.operations.calls import stop_waiting
from rolls.operations.fights import refuse_open_fights
from rolls.operations.moods import end_moods
from rolls.queries import open_summonses
from rulebook.refusal import Refusal
from winter.facts import Report, WinterClosed, WinterOpened
from winter.forecasts import Forecast, fingerprint, forecasts
from winter.models import Wintering
from winter.operations.applying import apply_all
from winter.queries import counted_early, standing_entry

THE_GMS = "Only a GM turns the year."


@operation
def open_winter(act: Act, year: int) -> None:
    require_gm(act.seat, THE_GMS)
    campaign = act.campaign
    must_be(act, year, winter_open=False)
    refuse_open_fights(act)
    if adventures := open_adventures(campaign):
        raise Refusal(f"First close {' and '.join(f'“{each}”' for each in adventures)}.")
    refuse_unrevealed(campaign.entries.filter(year=year))
    entry = act.log(WinterOpened(text=f"{phase(act)} comes to {year}."))
    _stop_waiting_on(act, year)
    end_moods(act, entry, Effect.objects.filter(character__campaign=campaign))
    act.change(entry, campaign, winter_open=True)


@operation
def close_winter(act: Act, year: int, shown: str | None = None) -> None:
    """`shown` is the fingerprint of the preview that the GM agreed to."""
    require_gm(act.seat, THE_GMS)
    must_be(act, year, winter_open=True)
    ahead = forecasts(act.campaign)
    if behind := [f"{each.character} ({each.step})" for each in ahead if each.step]:
        raise Refusal(f"Still to finish: {', '.join(behind)}.")
    if shown not in (None, fingerprint(ahead)):
        raise Refusal("Something has changed since this page was drawn. Look it over again.")
    closed = WinterClosed(
        year=year,
        phase=phase(act),
        reports=tuple(_summary(each) for each in ahead if not each.character.is_private),
        relies_on=counted_early(act.campaign, ahead),
    )
    entry = act.log(closed, year=year)
    act.add(entry, *map(_wintering, ahead))
    apply_all(act, entry, ahead)
    # An answer undone during winter leaves its request waiting again.
    _stop_waiting_on(act, year)
    act.change(entry, act.campaign, year=year + 1, winter_open=False)


@operation
def put_off_winter(act: Act, year: int) -> None:
    """Go back to the year's play. The dice are kept for when winter opens again."""
    require_gm(act.seat, THE_GMS)
    must_be(act, year, winter_open=True)
    opening = standing_entry(act.campaign, WinterOpened.kind, year)
    assert opening
    refuse_for(act.campaign.entries.filter(year__gt=year, kind__in=undoable_kinds()))
    take_back(act, opening, verb="Put off")


@operation
def reopen_winter(act: Act, year: int) -> None:
    require_gm(act.seat, THE_GMS)
    closing = standing_entry(act.campaign, WinterClosed.kind, year)
    if not closing or act.campaign.year != year + 1:
        raise Refusal(f"Only the last {phase(act).lower()} can be reopened.")
    if act.campaign.winter_open:
        raise Refusal(f"First put off the {phase(act).lower()} of {year + 1}.")
    take_back(act, closing, verb="Reopened")


def must_be(act: Act, year: int, *, winter_open: bool | None) -> None:
    """Each request names its year, so that a stale page can't run the next winter by mistake."""
    campaign = act.campaign
    if year != campaign.year:
        raise Refusal(f"The year is {campaign.year}, not {year}.")
    if winter_open not in (None, campaign.winter_open):
        raise Refusal(f"{phase(act)} is {'already' if campaign.winter_open else 'not'} open.")


def phase(act: Act) -> str:
    return act.campaign.rules.preset.winter.name


def _summary(forecast: Forecast) -> Report:
    report, earned_by = forecast.report, forecast.house.earned_by
    checks = tuple(
        SettledCheck(line=line, earned_by=tuple(earned_by[line.name]))
        for line in forecast.course.checks
    )
    return Report(
        character=forecast.character.pk,
        who=report.who,
        checks=checks,
        shifts=report.shifts,
        news=report.news,
    )


def _wintering(forecast: Forecast) -> Wintering:
    return Wintering(
        character=forecast.character,
        year=forecast.house.year,
        report=forecast.report.stored(),
        carried=asdict(forecast.course.carried),
        secret=forecast.character.is_private,
    )


def _stop_waiting_on(act: Act, year: int) -> None:
    for summons in open_summonses(act.campaign.pk):
        if summons.line.entry.year <= year:
            stop_waiting(act, summons.line)
