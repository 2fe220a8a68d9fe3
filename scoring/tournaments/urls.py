from django.urls import include, path

from scoring.tournaments import codes, members

app_name = "tournaments"

urlpatterns = [
    path("t/<slug:slug>/<int:number>/", codes.table, name="table"),
    path("matches/<slug:slug>/desk/", codes.word_from_the_desk, name="word_from_the_desk"),
    path("clubs/<slug:slug>/members/<int:pk>/", members.member_page, name="member"),
    path("", include("scoring.tournaments.desk.urls")),
    path("", include("scoring.tournaments.entries.urls")),
    path("", include("scoring.tournaments.pages.urls")),
]
