from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from scoring.laws import RefusedError
from scoring.matches.access import visible
from scoring.players.accounts import throttles
from scoring.players.accounts.forms import PasswordForm
from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.players.roles import account_of
from scoring.transfer import account_deletion, exports, importer
from scoring.transfer.document import MEGABYTE, MOST_BYTES
from scoring.transfer.models import Import
from scoring.web.decorators import form_page
from scoring.web.middleware import accepts

TO_A_PAGE = 20


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("The match’s file"),
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={
            "required": gettext_lazy("Choose a file."),
            "empty": gettext_lazy("That file is empty."),
        },
    )


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponse:
    match = visible(request, slug)
    try:
        return exports.match_file(request, match)
    except RefusedError as refusal:
        messages.warning(request, _("There is no file yet. {why}").format(why=refusal.message))
        return redirect(match)


@accepts(MOST_BYTES)
@form_page
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        importer.limit_import(request)
        try:
            done = importer.import_match(form.cleaned_data["file"].read(), ensure_identity(request))
        except RefusedError as refusal:
            form.add_error("file", refusal.message)
        else:
            again = _("This match was here already. Nothing has changed.")
            messages.success(request, _("Imported.") if done.new else again)
            return redirect(done.match)
    identity = current_identity(request)
    own = identity.imports.all() if identity else Import.objects.none()
    pages = Paginator(own.prefetch_related("match__participants").order_by("-at"), TO_A_PAGE)
    context = {
        "form": form,
        "megabytes": MOST_BYTES // MEGABYTE,
        "copies": pages.get_page(request.GET.get("page")),
    }
    return render(request, "transfer/import.html", context)


@require_POST
def remove(request: HttpRequest, slug: str) -> HttpResponse:
    copy = get_object_or_404(Import, match=visible(request, slug))
    if copy.by is None or copy.by != current_identity(request):
        raise PermissionDenied(_("Only whoever imported a match can remove it."))
    copy.match.delete()
    messages.success(request, _("The copy is removed."))
    return redirect("transfer:import")


@never_cache
@require_safe
def data(request: HttpRequest) -> HttpResponse:
    identity = current_identity(request)
    context = {
        "known": identity is not None or request.user.is_authenticated,
        "matches": exports.matches_of(identity).count() if identity else 0,
    }
    return render(request, "transfer/data.html", context)


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    if current_identity(request) is None and not request.user.is_authenticated:
        return redirect("transfer:data")
    return exports.own_data(request, ensure_identity(request))


@sensitive_post_parameters()
@never_cache
@form_page
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = PasswordForm(user, request.POST or None)
    if form.is_bound:
        throttles.count_password_attempt(request, user.username)
    if form.is_valid():
        try:
            account_deletion.delete_account(user)
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("matches:home")
    context = {"form": form, "clubs": account_deletion.clubs_in_the_way(user)}
    return render(request, "transfer/delete_account.html", context)
