from django.urls import include, path

from scoring.tournaments import codes

app_name = "tournaments"

urlpatterns = [
    path("t/<slug:slug>/<int:number>/", codes.table, name="table"),
    path("", include("scoring.tournaments.desk.urls")),
    path("", include("scoring.tournaments.entries.urls")),
    path("", include("scoring.tournaments.pages.urls")),
]
