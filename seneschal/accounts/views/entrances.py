"""The ways in. Nobody gets an account without a link from the terminal or from a GM."""

from typing import Any, TypeVar

from django.contrib.auth import login, logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_POST

from campaign.models import Invitation, User
from campaign.operations.seats import accept_invitation
from campaign.responses import page, posted
from seneschal.accounts import throttle
from seneschal.accounts.devices import remember
from seneschal.accounts.forms import NAME_TAKEN, NewPasswordForm, SignInForm, SignUpForm
from seneschal.accounts.middleware import with_retry_after
from seneschal.accounts.operations import save_password
from seneschal.models import SignInLink

Link = TypeVar("Link", bound=Model)

SPENT = "This link has been used, or is too old. Start the server again for a new one."
RESET_SPENT = "This link has been used, or is too old. Ask the server's owner for a new one."
CLOSED = "This invitation is no longer open. Ask your GM for a new one."


class SignIn(LoginView):
    template_name = "seneschal/sign_in.html"
    authentication_form = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return remember(super().form_valid(form), form.get_user())

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        return with_retry_after(response, form.held_up) if form.held_up else response


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user, response = request.user, redirect("sign_in")
    logout(request)
    return remember(response, user) if user.is_authenticated else response


def set_up(request: HttpRequest, token: str) -> HttpResponse:
    link = _follow(request, SignInLink.objects.named(token).filter(user=None), SPENT)
    form = SignUpForm(posted(request))
    if not form.is_valid():
        return page(request, None, "seneschal/set_up.html", form=form)
    owner = form.save(commit=False)
    owner.is_superuser = True
    with transaction.atomic():
        _spend(link, SPENT)
        owner.save()
    return _let_in(request, owner, "new_campaign")


@require_GET
def enter(request: HttpRequest, token: str) -> HttpResponse:
    links = SignInLink.objects.named(token).filter(resets_password=False).exclude(user=None)
    link = _follow(request, links, SPENT)
    _spend(link, SPENT)
    assert link.user
    return _let_in(request, link.user, link.destination)


def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    """Only choosing a password spends the link. A chat app opens it too, to draw a preview."""
    links = SignInLink.objects.named(token).filter(resets_password=True)
    link = _follow(request, links, RESET_SPENT)
    form = NewPasswordForm(link.user, posted(request))
    if not form.is_valid():
        return page(request, None, "seneschal/reset_password.html", form=form)
    user = form.save(commit=False)
    with transaction.atomic():
        _spend(link, RESET_SPENT)
        save_password(user)
    return _let_in(request, user, "home")


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = _follow(request, Invitation.objects.open().filter(token=token), CLOSED)
    if request.user.is_authenticated:
        if request.method == "POST":
            return redirect(accept_invitation(invitation, request.user).campaign)
        return page(request, None, "seneschal/join.html", invitation=invitation)
    form = SignUpForm(posted(request))
    if form.is_bound:
        throttle.count_sign_up(request, invitation.pk)
    if form.is_valid():
        # Hashing the password is slow, so it is done before the transaction holds the database.
        user = form.save(commit=False)
        try:
            with transaction.atomic():
                user.save()
                seat = accept_invitation(invitation, user)
        except IntegrityError:
            # A double click sends the form again while the first is still hashing.
            form.add_error("username", NAME_TAKEN)
        else:
            return _let_in(request, user, seat.campaign)
    return page(request, None, "seneschal/join.html", invitation=invitation, form=form)


def _follow(request: HttpRequest, links: QuerySet[Link], otherwise: str) -> Link:
    if link := links.first():
        return link
    throttle.count_wrong_link(request)
    raise PermissionDenied(otherwise)


def _spend(link: SignInLink, otherwise: str) -> None:
    """Of two requests that bring the same link, only one deletes its row."""
    if not link.delete()[0]:
        raise PermissionDenied(otherwise)


def _let_in(request: HttpRequest, user: User, destination: Any) -> HttpResponse:
    login(request, user)
    return remember(redirect(destination), user)
