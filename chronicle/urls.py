from django.urls import include, path

from chronicle import views
from chronicle.archive.views import export_campaign

_chronicle = [
    path("", views.contents, name="chronicle"),
    path("<id:year>/", views.annal, name="annal"),
    path("<id:year>/add/", views.add, name="add_to_chronicle"),
    path("additions/<id:addition_id>/", views.rewrite, name="rewrite"),
    path("additions/<id:addition_id>/strike/", views.strike_out, {"struck": True}, "strike_out"),
    path("additions/<id:addition_id>/put-back/", views.strike_out, {"struck": False}, "put_back"),
    path("book/", views.book, name="book"),
    path("book.md", views.markdown, name="chronicle_markdown"),
]

urlpatterns = [
    path("", include("chronicle.review.urls")),
    path("chronicle/", include(_chronicle)),
    path("search/", views.find, name="search"),
    path("export/", export_campaign, name="export_campaign"),
]
