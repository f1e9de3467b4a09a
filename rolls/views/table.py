"""The campaign's own page: the GM's screen, or the table as a player sees it."""

from django.http import HttpRequest, HttpResponse

from campaign.access import for_gms, for_members
from campaign.models import Seat
from campaign.queries import adventures_of, latest_log
from campaign.responses import page, panel
from characters.queries import knights_of, visible_people
from rolls.fights.melee import open_fights
from rolls.layout import Column, grid_tables
from rolls.levels import chances
from rolls.queries import open_summonses, wanted_of

MOST_FOUND = 8


@for_members
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    columns = tuple(Column.of(seat, knight) for knight in knights_of(campaign.pk))
    adventures = adventures_of(campaign.pk, campaign.year_in_play)
    summonses = open_summonses(campaign.pk)
    return page(
        request,
        seat,
        "rolls/screen.html" if seat.is_gm else "rolls/table.html",
        columns=columns,
        grid=grid_tables(campaign.pk, columns) if seat.is_gm else (),
        has_knight=any(each.roller.character.seat_id == seat.pk for each in columns),
        # Not called unless the page has to tell a player what to do without a knight.
        had_knight=lambda: campaign.characters.filter(
            seat=seat, is_knight=True, present=True
        ).exists(),
        fights=open_fights(campaign),
        this_year=adventures,
        adventures=[adventure for adventure in adventures if adventure.is_open],
        awaited={asked.character for each in summonses for asked in each.waiting.values()},
        wanted=wanted_of(seat, summonses, [column.roller for column in columns]),
        chances=",".join(map(str, chances(campaign.rules.style()))),
        log=latest_log(seat),
    )


@for_gms
def find(request: HttpRequest, seat: Seat) -> HttpResponse:
    words = request.GET.get("find", "").replace("\0", "").strip()[:80]
    people = visible_people(seat).filter(name__icontains=words)[:MOST_FOUND] if words else []
    return panel(request, seat, "rolls/found.html", "Found", people=people)
