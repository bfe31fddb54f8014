from importlib import import_module
from pathlib import Path

from django.apps import AppConfig, apps

from rules.common.registry import actions_in


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Models can't be imported until the apps are loaded.
        from campaigns.changes.perform import ACTIONS, Action

        modules = [
            import_module(f"{app.name}.{file.parent.name}.{file.stem}")
            for app in apps.get_app_configs()
            for file in sorted(Path(app.path).glob("*/*actions.py"))
        ]
        ACTIONS.update(actions_in(Action, *modules))
