from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class TransferConfig(AppConfig):
    name = "scoring.transfer"

    def ready(self) -> None:
        # An app adds to `hooks` in a module with one of these names.
        autodiscover_modules("personal", "match_files")
