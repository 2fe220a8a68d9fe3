from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "scoring.tournaments"

    def ready(self) -> None:
        import_module("scoring.tournaments.cards")  # It listens to the match log.
        import_module("scoring.tournaments.members")  # And this to a club's roles.
