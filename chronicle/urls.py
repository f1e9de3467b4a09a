from django.urls import include, path

urlpatterns = [
    path("", include("chronicle.review.urls")),
]
