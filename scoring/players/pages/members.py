from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.laws import RefusedError
from scoring.players import clubs, roles
from scoring.players.models import Club, Invitation, Role
from scoring.players.pages.forms import RoleForm
from scoring.players.pages.guards import in_club, reported
from scoring.web import addresses
from scoring.web.methods import form_page


def _require_member(request: HttpRequest, club: Club) -> None:
    if roles.role_of(request, club) is None:
        raise PermissionDenied(_("Only the members of {club} can do this.").format(club=club))


@never_cache
@require_safe
@in_club(_require_member)
def members(request: HttpRequest, club: Club) -> HttpResponse:
    role = roles.role_of(request, club)
    live = {invitation.role: invitation for invitation in clubs.open_invitations(club)}
    everyone = club.memberships.select_related("user").order_by("user__username")
    context = {
        "club": club,
        "is_owner": role == Role.OWNER,
        "only_owner": clubs.only_owner(club) == request.user,
        "roles": list(Role),
        "members": sorted(everyone, key=lambda member: Role.values.index(member.role)),
        "links": [
            {"role": offered, **_shown(request, live.get(offered))}
            for offered in clubs.invitable_by(role)
        ],
    }
    return render(request, "players/members.html", context)


def _shown(request: HttpRequest, invitation: Invitation | None) -> dict[str, object]:
    if invitation is None:
        return {}
    link = addresses.link_to(request, invitation.get_absolute_url())
    return link | {"expires": invitation.expires}


def role_in(given: QueryDict) -> Role:
    form = RoleForm(given)
    if not form.is_valid():
        raise BadRequest(_("A role is owner, organiser or umpire."))
    return Role(form.cleaned_data["role"])


@require_POST
@in_club(roles.require_organiser)
def invite(request: HttpRequest, club: Club) -> HttpResponse:
    role = role_in(request.POST)
    if role not in clubs.invitable_by(roles.role_of(request, club)):
        raise PermissionDenied(_("Only an owner can invite organisers and owners."))
    if "revoke" in request.POST:
        clubs.revoke(club, role)
        messages.success(request, _("The link is revoked. Those who joined by it stay."))
        return redirect("clubs:members", club.slug)
    clubs.invite(club, role)
    return redirect(f"{reverse('clubs:members', args=[club.slug])}#invite-{role}")


@require_POST
@in_club(_require_member)
def leave(request: HttpRequest, club: Club) -> HttpResponse:
    with reported(request, _("You have left {club}.").format(club=club)):
        clubs.leave(get_object_or_404(club.memberships, user=request.user))
    return back_to(request, club)


def back_to(request: HttpRequest, club: Club) -> HttpResponse:
    return redirect("clubs:members" if roles.role_of(request, club) else "clubs:club", club.slug)


@never_cache
@form_page
def join(request: HttpRequest, slug: str) -> HttpResponse:
    """Somebody who accepts before logging in has the key kept in their session until they have."""
    club = get_object_or_404(Club, slug=slug)
    accepted = f"invitation.{club.pk}"
    if request.method == "POST":
        key = request.POST.get("key", "")
    elif request.user.is_authenticated and accepted in request.session:
        key = request.session.pop(accepted)
    else:
        return render(request, "players/join.html", {"club": club})
    try:
        if request.user.is_authenticated:
            joined = clubs.join(club, roles.account_of(request), key)
            welcome = _("You have joined {club}. Your role is: {role}.")
            messages.success(request, welcome.format(club=club, role=joined.get_role_display()))
            response = redirect(club)
        else:
            request.session[accepted] = clubs.invitation_with(club, key).key
            door = "account_login" if "log_in" in request.POST else "account_signup"
            response = redirect_to_login(request.path, door)
    except RefusedError as refusal:
        context = {"club": club, "refusal": refusal.message}
        return render(request, "players/join.html", context, status=403)
    # Without a fragment of its own, the browser would keep the key in the address bar.
    response["Location"] += "#"
    return response
