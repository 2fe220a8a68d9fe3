from django.urls import include, path

from scoring.tournaments.entries import adding, views

pages = [
    path("", views.entries, name="entries"),
    path("add/", adding.typed, name="enter"),
    path("list/", adding.listed, name="enter_list"),
    path("check-in/", views.check_in, name="check_in"),
    path("seeds/", views.seeds, name="seeds"),
    path("<int:pk>/", views.entry, name="entry"),
]

urlpatterns = [path("tournaments/<slug:slug>/desk/entries/", include(pages))]
