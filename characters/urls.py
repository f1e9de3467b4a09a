from django.urls import path

from characters.views import people, stats

urlpatterns = [
    path("people/", people.roster, name="roster"),
    path("people/new-knight/", people.new_character, {"is_knight": True}, name="new_knight"),
    path("people/new-npc/", people.new_character, {"is_knight": False}, name="new_npc"),
    path("people/<id:character_id>/edit/", people.edit, name="edit"),
    path("people/<id:character_id>/check/<id:mark>/", people.set_check, name="set_check"),
    path("people/<id:character_id>/add/<slug:kind>/", stats.add_stat, name="add_stat"),
    path("people/<id:character_id>/stats/<id:stat_id>/", stats.rename_stat, name="rename_stat"),
    path(
        "people/<id:character_id>/stats/<id:stat_id>/remove/", stats.remove_stat, name="remove_stat"
    ),
    path("chips/", people.award, {"tally": "chips"}, name="grant_chips"),
    path("glory/", people.award, {"tally": "glory"}, name="award_glory"),
]
