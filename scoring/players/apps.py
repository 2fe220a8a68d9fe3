from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PlayersConfig(AppConfig):
    name = "scoring.players"

    def ready(self) -> None:
        from scoring.players.identity import adopt_guest

        user_logged_in.connect(adopt_guest)
