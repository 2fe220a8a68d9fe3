from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "scoring.matches"
