"""What the server's owner can do. A GM can't, because a player may sit at other tables too."""

from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign import limits
from campaign.access import View
from campaign.models import User
from campaign.responses import form_panel, go_to, page, panel, posted, refusals_on, shareable
from seneschal.accounts import operations
from seneschal.accounts.forms import OwnerForm
from seneschal.models import SignInLink


def for_owners(view: View) -> View:
    @login_required
    @wraps(view)
    def admit(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied(operations.OWNERS_ONLY)
        return view(request, **kwargs)

    return admit


@for_owners
def accounts(request: HttpRequest) -> HttpResponse:
    everyone = User.objects.order_by(Lower("username"))
    return page(request, None, "seneschal/accounts.html", accounts=everyone)


@require_POST
@for_owners
def issue_reset(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    link = shareable(request, SignInLink.objects.issue_reset(user))
    hint = (
        f"Send it to {user} alone: whoever has it can take the account. It works once, for "
        f"{limits.INVITATION_DAYS} days, and any earlier link has stopped working."
    )
    title = f"A new password for {user}"
    return panel(request, None, "seneschal/reset_link.html", title, link=link, hint=hint)


@for_owners
def set_owner(request: HttpRequest, user_id: int) -> HttpResponse:
    by, user = cast(User, request.user), get_object_or_404(User, pk=user_id)
    form = OwnerForm(posted(request), initial={"owns": user.is_superuser})
    if form.is_valid():
        with refusals_on(form):
            operations.set_owner(by, user, **form.cleaned_data)
            return go_to(request, "account" if user == by else "all_accounts")
    return form_panel(request, None, form, user.username, "Save")
