"""The app, and the converter for a date in its addresses."""

from datetime import date

from django.apps import AppConfig
from django.urls import register_converter


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


class DailyConfig(AppConfig):
    name = "simulator.daily"

    def ready(self) -> None:
        register_converter(DateConverter, "date")
