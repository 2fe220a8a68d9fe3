from django.urls import include, path

from scoring.tournaments.pages import views

of_a_tournament = [
    path("", views.tournament_list, name="tournament"),
    path("stream/", views.stream, name="stream"),
    path("print/", views.tournament_list, name="print"),
    path("print/codes/", views.tournament_list, name="codes"),
]

urlpatterns = [
    path("now/", views.now, name="now"),
    path("tournaments/", views.tournament_list, name="list"),
    path("tournaments/<slug:slug>/", include(of_a_tournament)),
]
