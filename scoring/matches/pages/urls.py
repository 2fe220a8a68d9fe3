from django.urls import path

from scoring.matches.pages import views

urlpatterns = [
    path("", views.home, name="home"),
    path("matches/<slug:slug>/games/<int:game>/boards/<int:row>/", views.board, name="board"),
    path("matches/<slug:slug>/record/stream/", views.record_stream, name="record_stream"),
    path("matches/<slug:slug>/share/", views.share, name="share"),
    path("matches/<slug:slug>/card/", views.card, name="card"),
    path("matches/<slug:slug>/live/", views.scoreboard, name="scoreboard"),
    path("matches/<slug:slug>/overlay/", views.overlay, name="overlay"),
    path("matches/<slug:slug>/stream/", views.stream, name="stream"),
]
