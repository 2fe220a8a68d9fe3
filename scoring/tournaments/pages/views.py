from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring import live
from scoring.tournaments.models import Tournament

TOURNAMENTS_TO_A_PAGE = 24


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    tournaments = Tournament.objects.select_related("club")
    page = Paginator(tournaments, TOURNAMENTS_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/pages/list.html", {"page": page})


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)

    def frame() -> live.Frame:
        seq = Tournament.objects.get(pk=tournament.pk).seq
        return live.Frame(seq, str(seq))

    return live.stream(request, tournament.channel, frame)


@require_safe
@never_cache
def now(request: HttpRequest) -> HttpResponse:
    """The time that every round clock goes by, in milliseconds."""
    return JsonResponse({"now": timezone.now().timestamp() * 1000})
