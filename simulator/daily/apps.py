from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.urls import register_converter

from simulator.daily.dates import DateConverter


class DailyConfig(AppConfig):
    name = "simulator.daily"

    def ready(self) -> None:
        from scoring.matches.sharing import checking_share
        from simulator.daily.attempts import keep_one, keep_secret

        register_converter(DateConverter, "date")
        # Receivers run in the order of INSTALLED_APPS, so the guest has been adopted by then.
        user_logged_in.connect(keep_one)
        checking_share.connect(keep_secret)
