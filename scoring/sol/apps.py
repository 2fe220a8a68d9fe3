from importlib import import_module

from django.apps import AppConfig


class SolConfig(AppConfig):
    name = "scoring.sol"

    def ready(self) -> None:
        import_module("scoring.sol.people")  # It follows merges of players.
