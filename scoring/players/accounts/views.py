from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from scoring.players.accounts import forms, throttles
from scoring.players.models import Player, Token, User
from scoring.players.roles import account_of, issue_token
from scoring.web import addresses, limits
from scoring.web.decorators import form_page

#: A mail server that stalls holds each of these threads for `EMAIL_TIMEOUT`.
_sending = limits.Slots(3)


@method_decorator([form_page, sensitive_post_parameters(), never_cache], name="dispatch")
class SignUp(auth.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = forms.SignUpForm
    template_name = "account/sign_up.html"
    next_page = "account"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: forms.SignUpForm) -> HttpResponse:
        # No account is trusted, or each one would bring an allowance for making more.
        limits.per_visitor("1200/hour", "sign-ups", self.request, trusted=())
        user = form.save(commit=False)  # Hashing is slow, and must not hold the database.
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", _("That username is taken."))
            return self.form_invalid(form)
        login(self.request, user)
        return super().form_valid(form)


@method_decorator(form_page, name="dispatch")
class LogIn(auth.LoginView):
    form_class = forms.LoginForm
    template_name = "account/log_in.html"
    counted: Sequence[limits.Counted] = ()

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.POST.get("password"):
            self.counted = throttles.count_password_attempt(
                request, request.POST.get("username", "")
            )
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        limits.refund(self.counted)
        return super().form_valid(form)


@method_decorator(form_page, name="dispatch")
class ChangePassword(auth.PasswordChangeView):
    form_class = forms.ChangePasswordForm
    template_name = "account/change_password.html"
    success_url = reverse_lazy("account")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.counted = throttles.count_password_attempt(request, account_of(request).username)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        limits.refund(self.counted)
        _password_changed(self.request, form.user)
        return super().form_valid(form)


@method_decorator(form_page, name="dispatch")
class AskForReset(auth.PasswordResetView):
    template_name = "account/ask_for_reset.html"
    subject_template_name = "account/reset_subject.txt"
    email_template_name = "account/reset_email.txt"
    success_url = reverse_lazy("account_login")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(by_email=bool(settings.EMAIL_URL), **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.EMAIL_URL:
            return self.form_invalid(form)
        with _sending.taken(otherwise=_("The mail server is slow to answer.")):
            return self.send(form)

    def send(self, form: Any) -> HttpResponse:
        throttles.count_reset(self.request, form.cleaned_data["email"])
        self.extra_email_context = {"site": addresses.public_url(self.request, "/").rstrip("/")}
        sent = _("If an account has that address, a link is on its way. It works for a day.")
        messages.success(self.request, sent)
        return super().form_valid(form)


@method_decorator(form_page, name="dispatch")
class Reset(auth.PasswordResetConfirmView):
    form_class = forms.NewPasswordForm
    template_name = "account/reset.html"
    post_reset_login = True
    success_url = reverse_lazy("account")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _password_changed(self.request, form.user)
        return response


def _password_changed(request: HttpRequest, user: User) -> None:
    """Whoever knew the old password could have made a token with it."""
    messages.success(request, _("Your password is changed, and other devices are logged out."))
    if Token.objects.filter(user=user).delete()[0]:
        messages.warning(request, _("Your API token is revoked too."))


@never_cache
@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return _account_page(request)


def _account_page(request: HttpRequest, secret: str = "") -> HttpResponse:
    user = account_of(request)
    context = {
        "memberships": user.memberships.select_related("club").order_by("club"),
        "records": Player.objects.filter(claimed_by__user=user, club__isnull=False).select_related(
            "club"
        ),
        "claims": user.claims.select_related("player__club"),
        "token": Token.objects.filter(user=user).first(),
        "secret": secret,
    }
    return render(request, "account/account.html", context)


@sensitive_post_parameters()
@never_cache
@form_page
@login_required
def email(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = forms.EmailForm(user, request.POST or None)
    if form.is_bound:
        throttles.count_password_attempt(request, user.username)
    if not form.is_valid():
        return render(request, "account/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, _("Saved."))
    return redirect("account")


@never_cache
@require_POST
@login_required(redirect_field_name=None)
def token(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    if "revoke" not in request.POST:
        # No redirect, which would mean keeping the secret somewhere on the way.
        return _account_page(request, issue_token(user))
    Token.objects.filter(user=user).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("account")
