from importlib import import_module
from pathlib import Path

from django.apps import AppConfig, apps


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # An action registers itself when its class is made, so every feature's actions are loaded here.
        for app in apps.get_app_configs():
            for file in sorted(Path(app.path).glob("*/*actions.py")):
                import_module(f"{app.name}.{file.parent.name}.{file.stem}")
