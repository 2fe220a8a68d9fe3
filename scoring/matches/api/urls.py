from django.urls import path

from scoring.matches.api import views

urlpatterns = [
    path("matches/", views.Matches.as_view(), name="api-matches"),
    path("matches/<slug:slug>/", views.OneMatch.as_view(), name="api-match"),
    path("matches/<slug:slug>/events/", views.Events.as_view(), name="api-match-events"),
]
