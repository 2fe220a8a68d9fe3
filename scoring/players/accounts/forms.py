import unicodedata
from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from scoring.players.accounts.personas import looks_like_a_guest
from scoring.players.models import User
from scoring.players.records import clean_name

PASSWORD_HELP = _("At least 8 characters. A few unrelated words make a good one.")
EMAIL_HELP = _("Used only to reset your password, and shown to nobody.")


def account_named(typed: str) -> User | None:
    """Phones add capitals and spaces of their own."""
    username = unicodedata.normalize("NFKC", " ".join(typed.split()))
    return User.objects.filter(username__iexact=username).first()


def reset_path(user: User) -> str:
    """Works until the password is changed, the account logs in, or a day has passed."""
    uid = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


class SignUpForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth.UsernameField}
        labels = {"email": _("Email (optional)")}
        help_texts = {
            "username": _("Your club sees this. Your own name will do, in any script."),
            "email": EMAIL_HELP,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username = clean_name(self.cleaned_data["username"])
        if looks_like_a_guest(username):
            message = _("Names that begin with “Guest” are kept for guests. Choose another.")
            raise forms.ValidationError(message, "guest")
        if account_named(username):
            raise forms.ValidationError(_("That username is taken."), "taken")
        return username


class LoginForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": _("That username and password do not go together.")
    }

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = account_named(typed)
        return user.username if user else typed


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("New password again")
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    pass


class PasswordForm(forms.Form):
    """For what somebody who finds a phone unlocked must not be able to do."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."), "wrong")


class EmailForm(PasswordForm):
    """Whoever sets the address can reset the password, so it takes the password to set it."""

    email = forms.EmailField(label=_("Email"), required=False, max_length=254, help_text=EMAIL_HELP)
    field_order = ["email", "password"]

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        self.initial["email"] = user.email
