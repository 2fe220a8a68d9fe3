from django.urls import include, path

from scoring.tournaments.pages import exports, printing, views

of_a_tournament = [
    path("", views.page, {"view": "front"}, name="tournament"),
    path("pairings/", views.page, {"view": "pairings"}, name="pairings"),
    path("pairings/<int:pk>/", views.page, {"view": "pairings"}, name="round_pairings"),
    path("standings/", views.page, {"view": "standings"}, name="standings"),
    path("bracket/", views.page, {"view": "bracket"}, name="bracket"),
    path("ranking/", views.page, {"view": "ranking"}, name="ranking"),
    path("entries/", views.page, {"view": "entrants"}, name="entrants"),
    path("entries/<int:pk>/", views.page, {"view": "entry"}, name="entrant"),
    path("projector/", views.page, {"view": "projector"}, name="projector"),
    path("stream/", views.stream, name="stream"),
    path("print/", printing.index, name="print"),
    path("print/pairings/<int:pk>/", printing.round_pairings, name="print_pairings"),
    path("print/cards/<int:pk>/", printing.cards, name="print_cards"),
    path("print/standings/", printing.standings, name="print_standings"),
    path("print/ranking/", printing.ranking, name="print_ranking"),
    path("print/codes/", printing.codes, name="codes"),
    path("export/<slug:sheet>.<slug:kind>", exports.export, name="export"),
]

urlpatterns = [
    path("now/", views.now, name="now"),
    path("tournaments/", views.tournament_list, name="list"),
    path("tournaments/<slug:slug>/", include(of_a_tournament)),
]
