"""Only a club's organisers change its tournaments."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from scoring.players.roles import require_organiser
from scoring.tournaments.models import Tournament


def organisers_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call the view with the tournament in place of its slug."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament.objects.select_related("club"), slug=slug)
        if request.method == "GET" and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        require_organiser(request, tournament.club)
        if tournament.imported_from:
            if request.method == "POST":
                raise PermissionDenied(tournament.import_refusal)
            return render(request, "tournaments/desk/imported.html", {"tournament": tournament})
        return view(request, tournament, **kwargs)

    return guarded
