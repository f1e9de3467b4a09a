from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.http import HttpRequest

from campaign.accounts import account_named
from campaign.fields import Form, switch
from campaign.models import User
from seneschal.accounts import throttle

NAME_TAKEN = "Someone here already has that name. If it is you, sign in."
WRONG_PASSWORD = "That isn't your password."


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That name and password don't match an account.",
    }
    held_up: throttle.TooMany | None = None

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        if user := account_named(self.cleaned_data["username"]):
            self.cleaned_data["username"] = user.username
        try:
            with throttle.signing_in(self.request, self.cleaned_data["username"], user):
                return super().clean()
        except throttle.TooMany as too_many:
            self.held_up = too_many
            raise forms.ValidationError(str(too_many)) from too_many


class SignUpForm(auth.UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth.UsernameField}
        error_messages = {"username": {"unique": NAME_TAKEN}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Your own, not your knight's. You sign in with it."
        _ask_twice(self.fields["password1"], self.fields["password2"])

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if account_named(name):
            raise forms.ValidationError(NAME_TAKEN)
        return name


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _ask_twice(self.fields["new_password1"], self.fields["new_password2"])


def _own_password(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


class PasswordForm(NewPasswordForm):
    old_password = _own_password("Old password")
    field_order = ["old_password"]

    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(request.user, data)
        self.request = request

    def clean_old_password(self) -> None:
        _confirm(self.request, self.cleaned_data["old_password"])


class DeleteAccountForm(Form):
    password = _own_password("Your password")

    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(data)
        self.request = request

    def clean_password(self) -> None:
        _confirm(self.request, self.cleaned_data["password"])


class OwnerForm(Form):
    owns = switch("Owns this server", "A server can have several owners, and always keeps one.")


def _confirm(request: HttpRequest, password: str) -> None:
    with throttle.confirming(request):
        if not request.user.check_password(password):
            raise forms.ValidationError(WRONG_PASSWORD)


def _ask_twice(first: forms.Field, second: forms.Field) -> None:
    first.help_text = "At least 8 characters."
    second.label, second.help_text = f"{first.label} again", ""
