"""The floor: a stock Django project with one empty view, on Seneschal's server and SQLite."""

import gc

import django
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path
from django.utils.module_loading import import_string

from seneschal import network
from seneschal.settings import base

# As `django-admin startproject` writes it.
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]


@login_required
def empty(request):
    return HttpResponse()


def enter(request):
    auth.login(request, auth.get_user_model().objects.earliest("pk"))
    return HttpResponse()


urlpatterns = [path("", empty), path("enter/", enter)]

if __name__ == "__main__":
    settings.configure(
        ALLOWED_HOSTS=["127.0.0.1"],
        AUTH_USER_MODEL=base.AUTH_USER_MODEL,
        DATABASES=base.DATABASES,
        # The server imports the campaign app's models. The empty view uses only its accounts.
        INSTALLED_APPS=[
            "campaign",
            "campaign.stream",
            *(f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")),
        ],
        MIDDLEWARE=MIDDLEWARE,
        PUBLIC_HTTPS=False,
        ROOT_URLCONF=__name__,
        SECRET_KEY=base.SECRET_KEY,
        TRUSTED_PROXIES=[],
    )
    django.setup()
    application, listener = get_wsgi_application(), network.listen(network.LOOPBACK, 0)
    run = import_string("seneschal.server.run")
    print(listener.getsockname()[1], flush=True)
    gc.freeze()
    run(application, listener)
