from django.urls import include, path

from scoring.tournaments.desk import actions, day, setup

pages = [
    path("", day.desk, name="desk"),
    path("trail/", day.trail, name="trail"),
    path("scores/", actions.enter_scores, name="enter_scores"),
    path("clock/", actions.clock, name="set_clock"),
    path("tables/", actions.set_tables, name="set_tables"),
    path("tables/<int:number>/revoke/", actions.revoke_code, name="revoke_code"),
    path("fixtures/<int:pk>/put-off/", actions.put_off, name="put_off"),
    path("fixtures/<int:pk>/call/", actions.call, name="call"),
    path("fixtures/<int:pk>/accept/", actions.accept, name="accept"),
    path("fixtures/<int:pk>/reject/", actions.reject, name="reject"),
    path("draws/preview/", actions.preview, name="preview"),
    path("draws/discard/", actions.discard, name="discard"),
    path("draws/<int:pk>/", day.draw, name="desk_draw"),
    path("draws/<int:pk>/swap/", actions.swap, name="swap"),
    path("draws/<int:pk>/publish/", actions.publish, name="publish"),
    path("draws/<int:pk>/withdraw/", actions.withdraw, name="withdraw_draw"),
    path("draws/<int:pk>/restore/", actions.restore, name="restore_draw"),
    path("setup/", setup.details, name="setup"),
    path("setup/delete/", actions.delete, name="delete"),
    path("setup/stages/", actions.add_stage, name="add_stage"),
    path("setup/stages/<int:pk>/", setup.stage, name="edit_stage"),
    path("setup/stages/<int:pk>/remove/", actions.remove_stage, name="remove_stage"),
    path("setup/rounds/<int:pk>/", setup.round_rules, name="round_rules"),
]

urlpatterns = [
    path("tournaments/new/", setup.new, name="new"),
    path("tournaments/<slug:slug>/desk/", include(pages)),
]
