from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.tournaments.access import organisers_only
from scoring.tournaments.models import Tournament


@organisers_only
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "tournaments/desk/_base.html", {"tournament": tournament})
