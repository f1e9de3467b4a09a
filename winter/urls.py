from django.urls import include, path

from winter import operations, views

_year = [
    path("", views.winter, name="winter"),
    path("open/", views.turn, {"step": operations.open_winter}, name="open_winter"),
    path("roll/", views.turn, {"step": operations.roll_winter_dice}, name="roll_winter_dice"),
    path("put-off/", views.turn, {"step": operations.put_off_winter}, name="put_off_winter"),
    path("close/", views.close, name="close_winter"),
    path("reopen/", views.turn, {"step": operations.reopen_winter}, name="reopen_winter"),
]

urlpatterns = [path("winter/<id:year>/", include(_year))]
