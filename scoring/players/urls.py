from django.urls import URLPattern, URLResolver, include, path

from scoring.players.views import clubs, players

app_name = "clubs"

of_a_player = [
    path("", players.player_page, name="player"),
    path("edit/", players.edit, name="edit_player"),
    path("private/", players.private_details, name="private_details"),
    path("delete/", players.delete, name="delete_player"),
    path("merge/", players.choose_duplicate, name="choose_duplicate"),
    path("merge/<int:other>/", players.merge, name="merge"),
    path("claim/", players.claim, name="claim"),
    path("release/", players.release, name="release"),
]

of_a_club: list[URLPattern | URLResolver] = [
    path("", clubs.club_page, name="club"),
    path("rename/", clubs.rename, name="rename"),
    path("close/", clubs.close, name="close"),
    path("members/", clubs.members, name="members"),
    path("invite/", clubs.invite, name="invite"),
    path("join/", clubs.join, name="join"),
    path("leave/", clubs.leave, name="leave"),
    path("claims/<int:pk>/", players.answer_claim, name="answer_claim"),
    path("players/new/", players.add, name="add_player"),
    path("players/<int:pk>/", include(of_a_player)),
]

urlpatterns = [
    path("clubs/", clubs.club_list, name="list"),
    path("clubs/new/", clubs.new, name="new"),
    path("clubs/<slug:slug>/", include(of_a_club)),
    path("clubs/<slug:slug>/import/", players.import_players, name="import"),
]
