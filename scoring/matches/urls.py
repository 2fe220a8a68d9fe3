from django.urls import URLPattern, URLResolver, include, path

from scoring.matches import views
from scoring.matches.console import views as console

urlpatterns: list[URLPattern | URLResolver] = [
    path("matches/new/", views.new, name="new"),
    path("matches/<slug:slug>/set-up/", views.edit, name="edit"),
    path("matches/<slug:slug>/join/", views.join, name="join"),
    path("matches/<slug:slug>/new-link/", views.new_link, name="new_link"),
    path("matches/<slug:slug>/umpire/", console.page, name="console"),
    path("matches/<slug:slug>/umpire/state/", console.state, name="console_state"),
    path("matches/<slug:slug>/umpire/entries/", console.enter, name="console_enter"),
    path("matches/<slug:slug>/umpire/preview/", console.preview, name="console_preview"),
    path("matches/<slug:slug>/umpire/sheets/<slug:name>/", console.sheet, name="console_sheet"),
    path("", include("scoring.matches.pages.urls")),
]
