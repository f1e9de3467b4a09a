from django.urls import path

from campaign.views import campaigns, house_rules, log, seats, stream

urlpatterns = [
    path("stream/", stream.stream, name="stream"),
    path("read/", stream.read, name="read"),
    path("log/<id:number>/", log.entry, name="entry"),
    path("settings/", campaigns.settings, name="settings"),
    path("delete/", campaigns.delete, name="delete_campaign"),
    path("restore/", campaigns.restore, name="restore_campaign"),
    path("leave/", seats.leave, name="leave"),
    path("rules/", house_rules.house_rules, name="house_rules"),
    path("rules/change/<path:key>/", house_rules.change, name="change_house_rule"),
    path("rules/add/<path:key>/", house_rules.add, name="add_house_rule"),
    path("rules/rulings/", house_rules.rulings, name="rulings"),
    path("seats/", seats.seats, name="seats"),
    path("seats/new/", seats.add_seat, name="add_seat"),
    path("seats/<id:seat_id>/", seats.edit_seat, name="edit_seat"),
    path("seats/<id:seat_id>/remove/", seats.remove_seat, name="remove_seat"),
    path("seats/<id:seat_id>/style/", seats.choose_style, name="choose_style"),
    path("seats/<id:seat_id>/invite/", seats.invite, name="invite_to_seat"),
    path("invitations/", seats.invite, name="invite"),
    path("invitations/<id:invitation_id>/revoke/", seats.revoke, name="revoke"),
]
