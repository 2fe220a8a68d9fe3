from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "scoring.ratings"

    def ready(self) -> None:
        import_module("scoring.ratings.tasks")  # It listens for changes to results and records.
