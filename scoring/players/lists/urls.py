from django.urls import path

from scoring.players.lists import views

urlpatterns = [path("clubs/<slug:slug>/import/", views.import_players, name="import")]
