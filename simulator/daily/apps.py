from django.apps import AppConfig
from django.urls import register_converter

from simulator.daily.dates import DateConverter


class DailyConfig(AppConfig):
    name = "simulator.daily"

    def ready(self) -> None:
        register_converter(DateConverter, "date")
