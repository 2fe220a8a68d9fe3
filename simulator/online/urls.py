from django.urls import path

from simulator.online import views

app_name = "online"

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("invite/", views.new_invite, name="new-invite"),
    path("code/", views.enter_code, name="code"),
    path("join/<slug:slug>/", views.invite, name="invite"),
    path("join/<slug:slug>/withdraw/", views.withdraw, name="withdraw"),
    path("<slug:slug>/", views.game, name="game"),
    path("<slug:slug>/stream/", views.stream, name="stream"),
]
