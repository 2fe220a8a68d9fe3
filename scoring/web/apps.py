from django.apps import AppConfig
from django.utils import translation

from scoring.laws.words import translate_with


class WebConfig(AppConfig):
    name = "scoring.web"

    def ready(self) -> None:
        translate_with(translation)
