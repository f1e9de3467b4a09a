from django.urls import URLPattern, URLResolver, include, path

from winter import operations
from winter.views import board, own

_own = [
    path("", own.own_winter, name="own_winter"),
    path("roll/", own.roll, name="roll_winter"),
    path("pick/", own.pick, name="winter_pick"),
    path("choice/", own.choice, name="winter_choice"),
    path("ruling/", own.ruling, name="winter_ruling"),
    path("solo/", own.solo, name="winter_solo"),
    path("ready/", own.ready, name="winter_ready"),
    path("finish/", board.finish_one, name="finish_winter"),
    path("unmark/", board.unmark, name="unmark_household"),
]

_year: list[URLPattern | URLResolver] = [
    path("", board.winter, name="winter"),
    path("open/", board.turn, {"step": operations.open_winter}, name="open_winter"),
    path("put-off/", board.turn, {"step": operations.put_off_winter}, name="put_off_winter"),
    path("close/", board.close, name="close_winter"),
    path("reopen/", board.turn, {"step": operations.reopen_winter}, name="reopen_winter"),
    path("finish/", board.finish, name="finish_winters"),
    path("paper/", board.paper, name="paper_checks"),
    path("mark/", board.mark, name="mark_household"),
    path("<id:character_id>/", include(_own)),
]

urlpatterns = [path("winter/<id:year>/", include(_year))]
