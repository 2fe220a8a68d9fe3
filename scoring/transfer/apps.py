from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.module_loading import autodiscover_modules


class TransferConfig(AppConfig):
    name = "scoring.transfer"

    def ready(self) -> None:
        from scoring.transfer.guests import take_over

        user_logged_in.connect(take_over)
        # An app adds to `hooks` in a module with one of these names.
        autodiscover_modules("personal", "match_files")
