"""People with passwords, each in a browser of their own."""

from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from campaign.models import User

PASSWORD = "a white hart at dusk"


def with_password(user):
    user.set_password(PASSWORD)
    user.save()
    return user


def owning(user):
    User.objects.filter(pk=user.pk).update(is_superuser=True)
    user.refresh_from_db()
    return user


def sign_in(browser, name, password=PASSWORD):
    return browser.post(reverse("sign_in"), {"username": name, "password": password})


def signed_in(user):
    browser = Client()
    assert sign_in(browser, user.username).status_code == 302
    return browser


def is_in(browser):
    return get_user(browser).is_authenticated


def twice(password):
    return {"new_password1": password, "new_password2": password}
