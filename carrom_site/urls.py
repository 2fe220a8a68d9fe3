from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularJSONAPIView

from scoring.history.views import match_list
from scoring.matches import urls as matches
from scoring.web.health import healthz

api: list[URLPattern | URLResolver] = [
    path("", include("scoring.history.api")),
    path("", include("scoring.sol.api")),
    path("", include("scoring.transfer.api")),
    path("", include("simulator.coach.api")),
    path("", include("scoring.matches.api.urls")),
    path("", include("scoring.players.api")),
    path("", include("scoring.rulings.api")),
    # Where both serve an address, the writing view is a subclass of the reading one.
    path("", include("scoring.tournaments.api.writing")),
    path("", include("scoring.tournaments.api.reading")),
    path("", include("simulator.games.simulations")),
    path("", include("simulator.games.api")),
    path("", include("scoring.ratings.api")),
    path("", include("simulator.online.api")),
    path("", include("simulator.daily.api")),
    path("", include("simulator.arena.api")),
    path("", include("simulator.online.fixtures.api")),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
]

# The list is named with the matches' routes, but reads an index that is a layer above them.
of_matches: list[URLPattern | URLResolver] = [
    path("matches/", match_list, name="list"),
    *matches.urlpatterns,
]

urlpatterns = [
    path("", include("scoring.history.urls")),
    path("", include("scoring.sol.urls")),
    path("", include("scoring.transfer.urls")),
    path("", include("simulator.coach.urls")),
    path("", include((of_matches, "matches"))),
    path("", include("scoring.players.urls")),
    path("", include("scoring.rulings.urls")),
    path("", include("scoring.tournaments.urls")),
    path("", include("simulator.games.urls")),
    path("ratings/", include("scoring.ratings.urls")),
    path("online/", include("simulator.online.urls")),
    path("daily/", include("simulator.daily.urls")),
    path("arena/", include("simulator.arena.urls")),
    path("", include("simulator.online.fixtures.urls")),
    path("account/", include("scoring.players.accounts.urls")),
    path("api/v1/", include(api)),
    path("healthz", healthz, name="healthz"),
]

handler404 = "scoring.web.errors.not_found"
handler500 = "scoring.web.errors.server_error"
