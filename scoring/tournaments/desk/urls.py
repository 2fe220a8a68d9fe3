from django.urls import path

from scoring.tournaments.desk import day

urlpatterns = [
    path("tournaments/new/", day.desk, name="new"),
    path("tournaments/<slug:slug>/desk/", day.desk, name="desk"),
    path("tournaments/<slug:slug>/desk/setup/", day.desk, name="setup"),
]
