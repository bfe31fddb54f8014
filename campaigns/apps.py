from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # An action registers itself when its class is made, so every app's `actions` module is loaded here.
        autodiscover_modules("actions")
