from django.urls import path

from simulator.arena import views

app_name = "arena"

urlpatterns = [
    path("", views.new, name="new"),
    path("series/<slug:slug>/", views.series_page, name="series"),
    path("series/<slug:slug>/stream/", views.series_stream, name="series-stream"),
    path("series/<slug:slug>/cancel/", views.cancel, name="cancel"),
    path("series/<slug:slug>/hurry/", views.hurry, name="hurry"),
    path("matches/<slug:slug>/", views.match_page, name="match"),
    path("matches/<slug:slug>/stream/", views.match_stream, name="match-stream"),
]
