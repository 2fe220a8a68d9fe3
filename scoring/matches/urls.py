from django.urls import URLPattern, URLResolver, path

from scoring.matches import views
from scoring.matches.console import views as console
from scoring.matches.pages import views as pages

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
    path("", pages.home, name="home"),
    path("matches/<slug:slug>/games/<int:game>/boards/<int:row>/", pages.board, name="board"),
    path("matches/<slug:slug>/record/stream/", pages.record_stream, name="record_stream"),
    path("matches/<slug:slug>/share/", pages.share, name="share"),
    path("matches/<slug:slug>/card/", pages.card, name="card"),
    path("matches/<slug:slug>/live/", pages.scoreboard, name="scoreboard"),
    path("matches/<slug:slug>/overlay/", pages.overlay, name="overlay"),
    path("matches/<slug:slug>/stream/", pages.stream, name="stream"),
]
