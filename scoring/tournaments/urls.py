from django.urls import include, path

from scoring.tournaments import permissions
from scoring.tournaments.desk import views as desk
from scoring.tournaments.entries import views
from scoring.tournaments.hall import views as hall
from scoring.tournaments.pages import exports
from scoring.tournaments.pages import views as pages

app_name = "tournaments"

of_the_desk = [
    path("", desk.desk, name="desk"),
    path("trail/", desk.trail, name="trail"),
    path("scores/", desk.enter_scores, name="enter_scores"),
    path("clock/", desk.clock, name="set_clock"),
    path("tables/", desk.set_tables, name="set_tables"),
    path("tables/<int:number>/revoke/", desk.revoke_code, name="revoke_code"),
    path("fixtures/<int:pk>/put-off/", desk.put_off, name="put_off"),
    path("fixtures/<int:pk>/call/", desk.call, name="call"),
    path("fixtures/<int:pk>/accept/", desk.accept, name="accept"),
    path("fixtures/<int:pk>/reject/", desk.reject, name="reject"),
    path("draws/preview/", desk.preview, name="preview"),
    path("draws/discard/", desk.discard, name="discard"),
    path("draws/<int:pk>/", desk.draw, name="desk_draw"),
    path("draws/<int:pk>/swap/", desk.swap, name="swap"),
    path("draws/<int:pk>/publish/", desk.publish, name="publish"),
    path("draws/<int:pk>/withdraw/", desk.withdraw, name="withdraw_draw"),
    path("draws/<int:pk>/restore/", desk.restore, name="restore_draw"),
    path("setup/", desk.details, name="setup"),
    path("setup/delete/", desk.delete, name="delete"),
    path("setup/stages/", desk.add_stage, name="add_stage"),
    path("setup/stages/<int:pk>/", desk.stage, name="edit_stage"),
    path("setup/stages/<int:pk>/remove/", desk.remove_stage, name="remove_stage"),
    path("setup/rounds/<int:pk>/", desk.round_rules, name="round_rules"),
]

of_the_entries = [
    path("", views.entries, name="entries"),
    path("add/", views.enter_typed, name="enter"),
    path("list/", views.enter_list, name="enter_list"),
    path("check-in/", views.check_in, name="check_in"),
    path("seeds/", views.seeds, name="seeds"),
    path("<int:pk>/", views.entry, name="entry"),
]

of_a_tournament = [
    path("", pages.page, {"view": "front"}, name="tournament"),
    path("pairings/", pages.page, {"view": "pairings"}, name="pairings"),
    path("pairings/<int:pk>/", pages.page, {"view": "pairings"}, name="round_pairings"),
    path("standings/", pages.page, {"view": "standings"}, name="standings"),
    path("bracket/", pages.page, {"view": "bracket"}, name="bracket"),
    path("ranking/", pages.page, {"view": "ranking"}, name="ranking"),
    path("entries/", pages.page, {"view": "entrants"}, name="entrants"),
    path("entries/<int:pk>/", pages.page, {"view": "entry"}, name="entrant"),
    path("projector/", pages.page, {"view": "projector"}, name="projector"),
    path("stream/", pages.stream, name="stream"),
    path("print/", exports.print_index, name="print"),
    path("print/pairings/<int:pk>/", exports.print_pairings, name="print_pairings"),
    path("print/cards/<int:pk>/", exports.print_cards, name="print_cards"),
    path("print/bracket/", exports.print_bracket, name="print_bracket"),
    path("print/standings/", exports.print_standings, name="print_standings"),
    path("print/ranking/", exports.print_ranking, name="print_ranking"),
    path("print/codes/", exports.print_codes, name="codes"),
    path("export/<slug:sheet>.<slug:kind>", exports.export, name="export"),
]


urlpatterns = [
    path("t/<slug:slug>/<int:number>/", hall.table, name="table"),
    path("matches/<slug:slug>/desk/", hall.word_from_the_desk, name="word_from_the_desk"),
    path("clubs/<slug:slug>/members/<int:pk>/", permissions.member_page, name="member"),
    path("tournaments/new/", desk.new, name="new"),
    path("tournaments/<slug:slug>/desk/", include(of_the_desk)),
    path("tournaments/<slug:slug>/desk/entries/", include(of_the_entries)),
    path("now/", pages.now, name="now"),
    path("tournaments/", pages.tournament_list, name="list"),
    path("tournaments/<slug:slug>/", include(of_a_tournament)),
]
