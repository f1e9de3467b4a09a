from typing import Any

from django.contrib.auth import forms as auth

from campaign.models import User

NAME_TAKEN = "Someone here already has that name. If it is you, sign in."


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That name and password don't match an account.",
    }

    def clean_username(self) -> str:
        """Phones change the case of what is typed, and no two names differ by case alone."""
        typed: str = self.cleaned_data["username"]
        stored = User.objects.filter(username__iexact=typed).values_list("username", flat=True)
        return stored.first() or typed


class SignUpForm(auth.UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth.UsernameField}
        error_messages = {"username": {"unique": NAME_TAKEN}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class PasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = "At least 8 characters."
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""
