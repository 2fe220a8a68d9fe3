from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "simulator.online"

    def ready(self) -> None:
        """A flag can fall in a worker, whose result has to reach the tournament too."""
        from simulator.online.fixtures import arranging  # noqa: F401
