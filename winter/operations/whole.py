"""A winter that nobody plays, for the demo, scripts and tests."""

from campaign.journal import Actor
from campaign.models import Campaign, Entry
from campaign.responses import even_if_unchanged
from rulebook.winter.passage import SPARED
from winter.forecasts import Forecast
from winter.operations.playing import choose, finish_winters
from winter.operations.turning import close_winter, open_winter


def finish_everyone(gm: Actor, verdict: str = SPARED) -> int:
    """Open winter if need be, and take every household to its end. Gives the year.

    `verdict` is the GM's word on any knight who comes to death's door.
    """
    campaign = Campaign.objects.get(pk=gm.seat.campaign_id)
    if not campaign.winter_open:
        open_winter(gm, campaign.year)
    while True:
        ahead: list[Forecast] = []
        with even_if_unchanged():
            finish_winters(gm, campaign.year, watch=ahead.append)
        # One at a time, since a death can end the question of a spouse's.
        waiting = next((each for each in ahead if each.question), None)
        if not (waiting and waiting.question):
            return campaign.year
        choose(gm, waiting.character, campaign.year, waiting.question.key, verdict)


def pass_whole_winter(gm: Actor, verdict: str = SPARED) -> Entry:
    return close_winter(gm, finish_everyone(gm, verdict))
