from django.urls import path

from simulator.games import views

app_name = "games"

urlpatterns = [
    path("play/", views.play, name="play"),
    path("play/help/", views.how_to_play, name="help"),
    path("play/<slug:slug>/stream/", views.stream, name="stream"),
]
