from django.urls import path

from chronicle.review import views

urlpatterns = [
    path("log/", views.log, name="log"),
    path("log.csv", views.export, {"ending": "csv"}, name="log_csv"),
    path("log.json", views.export, {"ending": "json"}, name="log_json"),
    path("luck/", views.dice, name="luck"),
    path("adventures/<id:adventure_id>/recap/", views.recap, name="recap"),
    path("adventures/<id:adventure_id>/recap.md", views.recap_markdown, name="recap_markdown"),
]
