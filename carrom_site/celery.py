"""The Celery application. Apps declare `@shared_task`s in their tasks.py."""

from celery import Celery
from django.apps import apps


def new_app() -> Celery:
    # Celery's Django fix-up would put the working directory on the import path and reopen SQLite
    # for every task. `carrom_site.background` looks after connections instead.
    made = Celery("carrom", fixups=[], set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks(lambda: [config.name for config in apps.get_app_configs()])
    return made


app = new_app()
app.set_default()  # for every thread, not just this one
