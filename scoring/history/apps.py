from django.apps import AppConfig
from django.db.models.signals import post_migrate


class HistoryConfig(AppConfig):
    name = "scoring.history"

    def ready(self) -> None:
        from scoring.history import tasks

        post_migrate.connect(tasks.fill, sender=self)
